// The loading screen's progress, and the watchdog that says why a start failed.
// Python ends both by setting <html data-state="ready">.
(() => {
  const STALL_SECONDS = 45;
  // Downloads fill this much of the bar. The rest is for starting Python, step by step.
  const DOWNLOAD_SHARE = 0.7;
  const RELOAD = "Reload the page. If that does not help, ";
  const UPLOAD_AGAIN = `${RELOAD}upload everything that “earthworks build” wrote, again.`;
  const RUN_IT = "Run “make run” in the checkout, or “earthworks” once it is installed, and open the address it shows.";

  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const isLoading = () => root.dataset.state === "loading";
  const parsed = new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  const browserFetch = window.fetch.bind(window);
  const progress = { downloaded: 0, started: 0, step: "Downloading", quietSeconds: 0 };
  let isFatal = false;

  async function fail(why, advice, { details = "", mayRecover = false } = {}) {
    await parsed;
    if (!isLoading()) return;
    isFatal = !mayRecover;
    root.dataset.state = "failed";
    const alert = byId("boot-failure").content.firstElementChild.cloneNode(true);
    alert.querySelector(".why").textContent = why;
    alert.querySelector(".advice").textContent = advice;
    alert.querySelector("pre").textContent = details;
    alert.querySelector("button").addEventListener("click", () => dropOfflineCopy().then(() => location.reload()));
    dropOfflineCopy();
    alert.setAttribute("role", "alert");
    byId("boot-card").append(alert);
  }

  // The service worker's copy may be what is broken. It goes only if the host is there to replace it.
  async function dropOfflineCopy() {
    try {
      const registration = await navigator.serviceWorker.getRegistration();
      if (registration?.scope !== new URL(".", location.href).href) return;
      if (!(await browserFetch("sw.js", { cache: "no-store", signal: AbortSignal.timeout(5000) })).ok) return;
      await caches.delete(`${root.dataset.release} ${registration.scope}`);
      await registration.unregister();
    } catch {
      // There are no service workers here, or there is no network.
    }
  }

  // The service worker keeps a release's files for as long as some tab holds this lock.
  function holdRelease() {
    const forEver = () => new Promise(() => {});
    navigator.locks?.request(root.dataset.release, { mode: "shared" }, forEver).catch(() => {});
  }

  function failWithError(error) {
    const details = String(error?.message ?? error).trim();
    const advice = `${RELOAD}try an up-to-date browser, or report the details below.`;
    return fail(`An error stopped it: ${details.split("\n").at(-1)}`, advice, { details, mayRecover: true });
  }

  async function showProgress(change) {
    Object.assign(progress, change, { quietSeconds: 0 });
    await parsed;
    if (!isLoading()) return;
    const [bar, label] = [byId("boot-progress"), byId("boot-step")];
    bar.value = DOWNLOAD_SHARE * progress.downloaded + (1 - DOWNLOAD_SHARE) * progress.started;
    if (label.textContent !== progress.step) label.textContent = progress.step;
  }

  const fileName = (url) => new URL(url).pathname.replace(new URL(".", location.href).pathname, "");

  function neededType(name) {
    if (name.endsWith(".wasm")) return "application/wasm";
    if (name.endsWith(".css")) return "text/css";
    return /\.m?js$/.test(name) ? "text/javascript" : null;
  }

  // Fetches one of the site's files, and fails the start if the host did not serve it properly.
  async function checkedFetch(url) {
    const name = fileName(url);
    const response = await browserFetch(url).catch(() => null);
    const sent = response?.headers.get("Content-Type") ?? "no type";
    const needed = neededType(name);
    if (!response) {
      await failToDownload(url);
    } else if (!response.ok || sent.startsWith("text/html")) {
      // Some hosts answer for a missing file with their front page.
      const answer = response.ok ? "a web page in its place" : response.status;
      await fail(`The file ${name} is missing (the server sent ${answer}).`, UPLOAD_AGAIN);
    } else if (needed && !sent.includes(needed.split("/")[1])) {
      const advice = `Set the server to send .${name.split(".").at(-1)} files as ${needed}, then reload.`;
      await fail(`The server sent ${name} with the wrong MIME type (${sent}).`, advice);
    }
    return response ?? Response.error();
  }

  function failToDownload(url) {
    return fail(`The file ${fileName(url)} could not be downloaded.`, "Check your connection, then reload.");
  }

  async function countBytes(url, response, size, total) {
    const reader = response.body.getReader();
    let received = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      received += piece.value.length;
      showProgress({ downloaded: progress.downloaded + piece.value.length / total });
    }
    // Text may grow on its way, as when git changes its line ends. An archive never does.
    if (/\.(bundle|wasm|whl|zip)$/.test(url) && received !== size) {
      fail(`The file ${fileName(url)} is damaged (${received} bytes instead of ${size}).`, UPLOAD_AGAIN);
    }
  }

  // PyScript and Pyodide would ask for these one after another, and report no progress. So start them all
  // now, count their bytes, and hand each response over when it is asked for.
  function downloadAhead(sizes) {
    const total = Object.values(sizes).reduce((sum, size) => sum + size);
    const responses = new Map();
    const counts = Object.entries(sizes).map(([path, size]) => {
      const url = new URL(path, location.href).href;
      const pending = checkedFetch(url);
      responses.set(url, pending);
      return pending
        .then((response) => countBytes(url, response.clone(), size, total))
        .catch(() => failToDownload(url));
    });
    const restoreCompiler = compileAhead([...responses].find(([url]) => url.endsWith(".wasm"))[1]);
    Promise.all(counts).then(() => progress.started || showProgress({ step: "Starting Python" }));
    const originalFetch = window.fetch;
    window.fetch = (resource, options) =>
      responses.get(new URL(resource, location.href).href)?.then((response) => response.clone()) ??
      browserFetch(resource, options);
    return () => {
      window.fetch = originalFetch;
      restoreCompiler();
      responses.clear();
    };
  }

  // Compiles the interpreter while it downloads, instead of after PyScript's own start.
  function compileAhead(response) {
    const compiled = WebAssembly.compileStreaming(response.then((each) => each.clone()));
    compiled.catch(() => {}); // checkedFetch has said why
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
    return () => Object.assign(WebAssembly, { instantiateStreaming });
  }

  // A script or stylesheet that fails does not say why, and a module fails for any module that it imports.
  async function diagnosePageFiles(error) {
    await parsed;
    const files = document.querySelectorAll("link[rel=stylesheet], link[rel=modulepreload]");
    await Promise.all([...files].map((file) => checkedFetch(file.href)));
    failWithError(error);
  }

  function watchErrors(signal) {
    const onError = ({ target, error, message }) => {
      if (target === window) diagnosePageFiles(error ?? message);
      // Only our own files count: a host may add a script to the page, which the policy then refuses.
      else if (target.matches("script[src^='./'], link[rel=stylesheet], link[rel=modulepreload]")) {
        diagnosePageFiles(`${fileName(target.src || target.href)} did not load.`);
      }
    };
    // Chromium reports a stylesheet of the wrong MIME type as loaded, and leaves it empty.
    const onLoad = ({ target }) => {
      if (target.matches("link[rel=stylesheet]") && !target.sheet?.cssRules.length) onError({ target });
    };
    document.addEventListener("load", onLoad, { capture: true, signal });
    addEventListener("error", onError, { capture: true, signal });
    addEventListener("unhandledrejection", ({ reason }) => diagnosePageFiles(reason), { signal });
  }

  async function watchPython(signal) {
    const onProgress = ({ detail }) => {
      if (detail === "Loaded interpreter") showProgress({ started: 0.6, step: "Unpacking the game" });
    };
    addEventListener("py:progress", onProgress, { signal });
    addEventListener("py:ready", () => showProgress({ started: 0.7, step: "Opening the world" }), { signal });
    // WebKit hands a second importer a module that has not finished running, so wait until this one has.
    await new Promise((started) => addEventListener("py:progress", started, { signal }));
    // PyScript catches an exception of main.py, and only passes it to its standard error.
    const { hooks } = await import(byId("pyscript").src);
    hooks.main.onReady.add(({ io, interpreter }) => {
      // PyScript would compile and import its Python package, which the game never uses. main.py undoes this.
      if (isLoading()) interpreter.runPython("import sys; sys.modules['pyscript'] = type(sys)('pyscript')");
      const print = io.stderr;
      io.stderr = (output) => {
        if (output instanceof Error) failWithError(output);
        return print(output);
      };
    });
  }

  // PyScript opens two databases that the game never uses, for packages and for mounted folders, and cannot
  // start where a browser blocks them, as many do in an iframe. It gets empty ones, until main.py is to run.
  function hideIndexedDbFromPyScript() {
    const succeedWith = (result) => () => {
      const request = { result };
      queueMicrotask(() => request.onsuccess({ target: request }));
      return request;
    };
    const store = { getAllKeys: succeedWith([]), clear: succeedWith() };
    const database = { transaction: () => ({ objectStore: () => store }), close() {} };
    const define = (property) => Object.defineProperty(window, "indexedDB", property);
    const real = Object.getOwnPropertyDescriptor(window, "indexedDB");
    define({ value: { open: succeedWith(database) }, configurable: true });
    addEventListener("py:ready", () => (real ? define(real) : delete window.indexedDB), { once: true });
  }

  // Ticks are counted instead of the clock being read: a hidden tab or a sleeping laptop has not stalled.
  function watchForStall() {
    const timer = setInterval(() => {
      if (document.hidden || ++progress.quietSeconds < STALL_SECONDS) return;
      const why = `Nothing has happened for ${STALL_SECONDS} seconds, at the step “${progress.step}”.`;
      fail(why, `${RELOAD}check your connection, or close other tabs to free some memory.`, { mayRecover: true });
    }, 1000);
    return () => clearInterval(timer);
  }

  function start(sizes) {
    // Pyodide would run on separate stacks, which the game never needs. Chromium now and then crashes on
    // one, when it samples an allocation and walks off the stack's end.
    delete WebAssembly.Suspending;
    hideIndexedDbFromPyScript();
    holdRelease();
    const listeners = new AbortController();
    const cleanups = [downloadAhead(sizes), watchForStall(), () => listeners.abort()];
    watchErrors(listeners.signal);
    watchPython(listeners.signal).catch(diagnosePageFiles);
    // The game may still come through a stall or a stray error. If a file is missing, it only seems to.
    new MutationObserver((_, observer) => {
      if (root.dataset.state !== "ready") return;
      if (isFatal) {
        root.dataset.state = "failed";
        return;
      }
      observer.disconnect();
      cleanups.forEach((cleanUp) => cleanUp());
      byId("boot").remove();
    }).observe(root, { attributeFilter: ["data-state"] });
  }

  parsed.then(() => byId("boot-silent").remove());
  if (location.protocol === "file:") {
    const advice = `${RUN_IT} Or put the built folder on any web server.`;
    fail("This page was opened as a file (file://), and browsers only run it from a web server.", advice);
  } else if (!byId("downloads")) {
    fail("This is the source of the page, which has not been built.", RUN_IT);
  } else if (typeof WebAssembly !== "object") {
    const advice = "Use a current Chrome, Edge, Firefox or Safari, and allow WebAssembly in its security settings.";
    fail("This browser has no WebAssembly, or has it turned off.", advice);
  } else {
    start(JSON.parse(byId("downloads").textContent));
  }
})();
