// The canvas: its size, its keys and its context.

export function hasWebGl2() {
  const context = document.createElement('canvas').getContext('webgl2');
  const losing = context && context.getExtension('WEBGL_lose_context');
  if (losing) {
    losing.loseContext(); // A browser allows only a few at once.
  }
  return context !== null;
}

/**
 * Gives it one pixel for each of the display's that it covers, from now on.
 * @param {HTMLCanvasElement} canvas
 */
export function keepFitted(canvas) {
  const fit = () => {
    const box = canvas.getBoundingClientRect();
    const width = Math.max(1, Math.round(box.width * devicePixelRatio));
    const height = Math.max(1, Math.round(box.height * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) { // Setting either clears it.
      canvas.width = width;
      canvas.height = height;
    }
    // No one event tells of every change of size, zoom and display.
    requestAnimationFrame(fit);
  };
  fit();
}

/**
 * Keeps the keys that play from scrolling a page that has the game in a frame. The browser's own
 * shortcuts still work.
 * @param {HTMLCanvasElement} canvas
 */
export function takeKeyboard(canvas) {
  // A frame has the keys only once it asks for them.
  focus();
  addEventListener('pointerdown', () => focus());
  addEventListener('keydown', event => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!isShortcut && /^(Arrow.*|Space)$/.test(event.code)) {
      event.preventDefault();
    }
  });
  // The menu would swallow the release of a key that is down.
  canvas.addEventListener('contextmenu', event => event.preventDefault());
}

/**
 * Has the browser restore a context that is lost, which by default it does not.
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} lost
 * @param {() => void} restored
 */
export function keepContext(canvas, lost, restored) {
  canvas.addEventListener('webglcontextlost', event => {
    event.preventDefault();
    lost();
  });
  canvas.addEventListener('webglcontextrestored', restored);
}
