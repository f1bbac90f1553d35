// On a first visit, lets the user draw strokes on the poster of the first world while Python starts.
// app/poster.py then plays them. The build joins this file to boot.js.
(() => {
  function isFirstVisit() {
    try {
      return !Object.keys(localStorage).some((key) => key.startsWith("earthworks:"));
    } catch {
      return true; // Without storage, every visit is.
    }
  }
  if (!isFirstVisit() || !["", "#dig"].includes(location.hash)) return;

  // Each stroke is a list of points in the world's pixels. `pointer` is the id of one that is still down.
  const drawing = (window.posterDrawing = { strokes: [], pointer: null });
  document.documentElement.dataset.poster = "";

  function extend(events) {
    const trail = document.getElementById("boot-trail");
    const toWorld = trail.getScreenCTM().inverse();
    for (const { clientX, clientY } of events) {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toWorld);
      drawing.strokes.at(-1).push([x, y]);
    }
    trail.setAttribute("d", drawing.strokes.map((points) => `M${points[0]}L${points}`).join(""));
  }

  function down(event) {
    const loading = document.documentElement.dataset.state === "loading";
    if (!loading || event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drawing.pointer = event.pointerId;
    drawing.strokes.push([]);
    extend([event]);
  }

  function move(event) {
    // While Python holds the main thread, many moves arrive as one.
    if (event.pointerId === drawing.pointer) extend([...(event.getCoalescedEvents?.() ?? []), event]);
  }

  function up(event) {
    if (event.pointerId === drawing.pointer) drawing.pointer = null;
  }

  function listen() {
    const stage = document.getElementById("boot-stage");
    stage.addEventListener("pointerdown", down);
    stage.addEventListener("pointermove", move);
    stage.addEventListener("pointerup", up);
    stage.addEventListener("pointercancel", up);
  }
  document.addEventListener("readystatechange", listen, { once: true });
})();
