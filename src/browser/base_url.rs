//! The base URL of the app, from which links to it are built.

use super::storage::{Storage, StorageArea};
use crate::i18n::Message;
use crate::problems::text_input::normalize_char;
use gloo::utils::window;
use std::cell::RefCell;
use web_sys::Url;

const KEY: &str = "site";

thread_local! {
    static SCRIPT_BASE_URL: RefCell<Option<BaseUrl>> = const { RefCell::new(None) };
}

/// Who can open a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reachability {
    ThisComputer,
    ThisNetwork,
    Anyone,
}

/// The URL of the app's page, without query or fragment. A query may contain the user's credentials.
#[derive(Clone, Debug, PartialEq)]
pub struct BaseUrl {
    page: String,
    pub reach: Reachability,
}

fn reach(url: &Url) -> Reachability {
    let host = url.hostname();
    let numbers: Option<Vec<u8>> = host.split('.').map(|part| part.parse().ok()).collect();
    match numbers.as_deref() {
        _ if !matches!(url.protocol().as_str(), "http:" | "https:") => Reachability::ThisComputer,
        _ if host == "localhost" || host == "[::1]" || host.ends_with(".localhost") => Reachability::ThisComputer,
        Some([0 | 127, _, _, _]) => Reachability::ThisComputer,
        Some([10, _, _, _] | [172, 16..=31, _, _] | [192, 168, _, _]) => Reachability::ThisNetwork,
        _ if host.ends_with(".local") => Reachability::ThisNetwork,
        _ => Reachability::Anyone,
    }
}

impl BaseUrl {
    fn from_url(url: &Url) -> BaseUrl {
        url.set_hash("");
        url.set_search("");
        url.set_username("");
        url.set_password("");
        BaseUrl { page: url.href(), reach: reach(url) }
    }

    /// Derives the base URL from `script`, the URL of `searchlab.js`, for an app that is mounted in another page.
    pub fn set_from_script_url(script: &str) {
        SCRIPT_BASE_URL.set(Url::new_with_base("index.html", script).ok().map(|url| BaseUrl::from_url(&url)));
    }

    /// Returns the base URL of this copy of the app.
    pub fn current() -> BaseUrl {
        let here = || Url::new(&window().location().href().ok()?).ok().map(|url| BaseUrl::from_url(&url));
        SCRIPT_BASE_URL
            .with_borrow(Clone::clone)
            .or_else(here)
            .unwrap_or(BaseUrl { page: String::new(), reach: Reachability::ThisComputer })
    }

    /// Parses `input`, a public URL as a user types it.
    pub fn parse(input: &str) -> Result<BaseUrl, Message> {
        let text: String = input.trim().chars().map(normalize_char).collect();
        let url = Url::new(&if text.contains("://") { text } else { format!("https://{text}") }).ok();
        let url = url.filter(|url| url.hostname().contains(['.', '[']) && !url.hostname().contains('%'));
        let url = url.ok_or_else(|| Message::new("share.site.bad"))?;
        // A directory is often typed without its trailing slash.
        if url.pathname().rsplit('/').next().is_some_and(|last| !last.is_empty() && !last.contains(".htm")) {
            url.set_pathname(&format!("{}/", url.pathname()));
        }
        let base_url = BaseUrl::from_url(&url);
        if base_url.reach == Reachability::ThisComputer {
            return Err(Message::new("share.site.bad"));
        }
        Ok(base_url)
    }

    /// Returns the public URL that the user entered earlier.
    pub fn load_public() -> Option<BaseUrl> {
        BaseUrl::parse(&StorageArea::Local.get(KEY)?).ok()
    }

    /// Stores `site`, or deletes the stored URL if it is `None`. If storage is blocked, the user is asked again.
    pub fn store_public(site: Option<&BaseUrl>) {
        match site {
            Some(site) => drop(StorageArea::Local.set(KEY, &site.page)),
            None => StorageArea::Local.remove(KEY),
        }
    }

    pub fn page(&self) -> &str {
        &self.page
    }

    pub fn link(&self, fragment: &str) -> String {
        format!("{}#{fragment}", self.page)
    }

    pub fn script(&self) -> String {
        Url::new_with_base("searchlab.js", &self.page).map(|url| url.href()).unwrap_or_default()
    }
}
