//! The pan and zoom state of a view.

use super::Gesture;
use crate::layout::viewport::Viewport;
use crate::layout::{Point, Size};
use crate::ui::context::AppContext;
use crate::ui::widgets::{Icon, ViewToolbar, render_icon_button};
use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use yew::prelude::*;

const BUTTON_ZOOM_FACTOR: f64 = 1.5;

/// A shared handle to `T`, which is a [`Viewport`] or a camera that positions one automatically.
pub struct ViewportHandle<T> {
    state: Rc<RefCell<T>>,
    force_update: UseForceUpdateHandle,
}

impl<T> Clone for ViewportHandle<T> {
    fn clone(&self) -> Self {
        ViewportHandle { state: self.state.clone(), force_update: self.force_update.clone() }
    }
}

/// Returns the pan and zoom state of a view. `create` makes it on the first render and whenever `key` changes.
#[hook]
pub fn use_viewport<K, T, F>(key: K, create: F) -> ViewportHandle<T>
where
    K: PartialEq + 'static,
    T: Default + 'static,
    F: FnOnce() -> T,
{
    let state = use_mut_ref(T::default);
    let force_update = use_force_update();
    use_memo(key, |_| *state.borrow_mut() = create());
    ViewportHandle { state, force_update }
}

impl<T> ViewportHandle<T> {
    pub fn borrow(&self) -> Ref<'_, T> {
        self.state.borrow()
    }

    /// Borrows the state without scheduling a render.
    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        self.state.borrow_mut()
    }

    /// Applies `change` to the state and schedules a render.
    pub fn update(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.state.borrow_mut());
        self.force_update.force_update();
    }
}

/// Operations for content that fills the screen exactly at scale 1, and always covers it.
impl ViewportHandle<Viewport> {
    /// Sets the screen size for the current render.
    pub fn set_size(&self, size: Size) {
        self.borrow_mut().size = size;
    }

    /// Returns the viewport, clamped so that the content covers the screen.
    pub fn get(&self) -> Viewport {
        self.borrow().clamp_to_cover()
    }

    pub fn zoom(&self) -> f64 {
        self.borrow().scale.x
    }

    /// Pans minimally to bring `point` into the central area of the screen. Applies to the current render.
    pub fn scroll_into_view(&self, point: Point) {
        let scrolled = self.get().scroll_into_view(point);
        *self.borrow_mut() = scrolled;
    }

    /// Pans on a drag, and zooms up to `max_zoom` on a zoom gesture. Ignores other gestures.
    pub fn handle_gesture(&self, gesture: Gesture, max_zoom: f64) {
        let moved = match gesture {
            Gesture::Drag { delta, .. } => self.get().pan(delta),
            Gesture::Zoom { factor, anchor } => self.get().zoom_by(factor, anchor, 1.0, max_zoom),
            _ => return,
        };
        self.update(|viewport| *viewport = moved);
    }

    pub fn render_buttons(&self, app: &AppContext, max_zoom: f64) -> Html {
        self.render_toolbar(app, max_zoom, None)
    }

    /// Renders the zoom buttons, and a menu of `options` if there are any.
    pub fn render_toolbar(&self, app: &AppContext, max_zoom: f64, options: Option<Html>) -> Html {
        let zoom_callback = |factor| {
            let handle = self.clone();
            Callback::from(move |_| {
                let anchor = handle.get().size.half();
                handle.handle_gesture(Gesture::Zoom { factor, anchor }, max_zoom);
            })
        };
        let zoom_out = zoom_callback(1.0 / BUTTON_ZOOM_FACTOR);
        let zoom_in = zoom_callback(BUTTON_ZOOM_FACTOR);
        html! {
            <ViewToolbar {options}>
                {render_icon_button(Icon::Minus, app.t("camera.out"), self.zoom() > 1.0, zoom_out)}
                {render_icon_button(Icon::Plus, app.t("camera.in"), self.zoom() < max_zoom, zoom_in)}
                {render_icon_button(Icon::Fit, app.t("camera.fit"), true, zoom_callback(0.0))}
            </ViewToolbar>
        }
    }
}
