//! What the page does for the game. These are the functions of `page/main.js`'s `planetwalkPage`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = planetwalkPage)]
extern "C" {
    /// Gives a `Uint8Array`, once the download has worked.
    pub async fn download(address: String) -> JsValue;

    /// Takes away the loading screen.
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game();

    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(details: &str);

    /// Says how a checked par run ended.
    #[wasm_bindgen(js_name = showRun)]
    pub fn show_run(text: &str);

    /// WebGL's own `finish` does not wait.
    #[wasm_bindgen(js_name = waitForCard)]
    pub fn wait_for_card();
}
