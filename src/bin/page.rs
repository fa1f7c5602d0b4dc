//! The page's entry points, which the scripts in `static/` call.

#[cfg(target_arch = "wasm32")]
mod entry {
    use js_sys::{Array, Function};
    use searchlab::browser::api::Mounted;
    use searchlab::browser::autosave::Slot;
    use searchlab::browser::base_url::BaseUrl;
    use searchlab::browser::{Store, autosave, halt_all, history, standalone_export};
    use searchlab::i18n::Lang;
    use searchlab::state::{AppState, UrlParams};
    use searchlab::ui::{self, MountMode};
    use wasm_bindgen::prelude::*;
    use web_sys::Element;

    /// The texts that `static/crash_recovery.js` displays after a panic, when it can no longer call the wasm.
    const RECOVERY_TEXT_KEYS: [&str; 6] = [
        "crash_recovery.title",
        "crash_recovery.text",
        "crash_recovery.scenario",
        "crash_recovery.save",
        "crash_recovery.reload",
        "crash_recovery.reset",
    ];

    /// Registers `source`, which returns the app's script and styles, the `on_panic` handler, and the URL of a
    /// guest's `script`.
    #[wasm_bindgen]
    pub fn prepare(source: Function, on_panic: Function, script: Option<String>) {
        thread_local!(static ON_PANIC: std::cell::OnceCell<Function> = const { std::cell::OnceCell::new() });
        ON_PANIC.with(|cell| drop(cell.set(on_panic)));
        // Yew replaces any panic hook that is not set through it.
        yew::set_custom_panic_hook(Box::new(|panic| {
            halt_all();
            ON_PANIC.with(|cell| {
                drop(cell.get().map(|callback| callback.call1(&JsValue::NULL, &panic.to_string().into())))
            });
        }));
        searchlab::browser::python::install_runner();
        standalone_export::set_app_source(source);
        script.inspect(|script| BaseUrl::set_from_script_url(script));
    }

    /// Passes `autosave` and the recovery texts in `lang` to `on_save`, so that they survive a panic.
    fn register_recovery_data(on_save: &Function, lang: Lang, autosave: &str) {
        let texts: Array = RECOVERY_TEXT_KEYS.iter().map(|key| JsValue::from(lang.text(key))).collect();
        let _ = on_save.call2(&JsValue::NULL, &autosave.into(), &texts);
    }

    fn start(
        root: Element,
        store: Store,
        mount_mode: MountMode,
        on_save: Function,
        save: impl Fn(&AppState, &str) + 'static,
    ) -> Mounted {
        register_recovery_data(&on_save, store.read().lang(), &store.read().to_autosave());
        autosave::start(&store, move |state, text| {
            register_recovery_data(&on_save, state.lang(), text);
            save(state, text);
        });
        Mounted::new(store.clone(), ui::mount(root, store, mount_mode))
    }

    /// Mounts the app in `root` as the whole page, following its URL.
    #[wasm_bindgen(js_name = mountPage)]
    pub fn mount_page(root: Element, on_save: Function) -> Mounted {
        // Restoring the autosave may itself panic.
        register_recovery_data(&on_save, history::detect_lang(), history::read_autosave().as_deref().unwrap_or("{}"));
        let store = Store::new(autosave::create_app_state(history::detect_lang()));
        history::follow_url(store.clone());
        searchlab::browser::lms::connect(&store);
        start(root, store, MountMode::FullPage, on_save, history::store_autosave)
    }

    /// Mounts a guest app in `root`, opened on the URL fragment `address`.
    /// `mount_id` distinguishes it from others in the tab. If it is `None`, nothing is stored.
    #[wasm_bindgen]
    pub fn mount(root: Element, address: &str, mount_id: Option<String>, on_save: Function) -> Mounted {
        let slot = mount_id.map(|mount_id| Slot::new(&mount_id, address));
        let autosave = slot.as_ref().and_then(Slot::read);
        register_recovery_data(&on_save, history::detect_lang(), autosave.as_deref().unwrap_or("{}"));
        let new = if slot.is_some() { autosave::create_app_state } else { AppState::new };
        let store = Store::new(new(history::detect_lang()));
        autosave::navigate(&store, UrlParams::parse(address), autosave);
        start(root, store, MountMode::Embedded, on_save, move |state, text| {
            slot.iter().for_each(|slot| slot.write((!state.matches_url()).then_some(text)));
        })
    }
}

fn main() {}
