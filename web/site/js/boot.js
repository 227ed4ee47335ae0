// Starts the game, or says why it cannot start. Every browser must be able to parse this file, so
// it is no module, and keeps to old syntax.

(function () {
  /** @param {string} message */
  function say(message) {
    /** @type {HTMLElement} */ (document.getElementById("cover-text")).textContent = message;
  }

  if (location.protocol === "file:") {
    say("Luamino must be opened from a web server, not as a file.\nAny static server will do.");
  } else if (typeof WebAssembly !== "object" || !("Tag" in WebAssembly)) {
    say("This browser cannot run Luamino.\nTry a current Firefox, Chrome, Edge or Safari.");
  } else {
    say("Loading…");
    var script = document.createElement("script");
    script.type = "module";
    script.src = "js/main.js";
    script.onerror = function () {
      say("Luamino could not be downloaded.\nReload the page to try again.");
    };
    document.head.appendChild(script);
  }
})();
