//! The parameters of the URL fragment.

use searchlab::state::UrlParams;

#[test]
fn every_url_parameter_round_trips() {
    let fragment = "example=romania&tab=compare&part=survey&pane=trace&view=tree&aside=theory&by=line&speed=2&step=3\
                    &line=1&solution=2&move=4&lang=zh&theme=dark&embed=1&panels=lists&allow=rules\
                    &autoplay=1&predict=1&dropped=1&whole_run=1&notes=1&trees=1";
    assert_eq!(UrlParams::parse(fragment).to_string(), fragment);
}
