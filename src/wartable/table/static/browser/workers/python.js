/**
 * Starts Python in a worker, from the bundles that the page has downloaded.
 *
 * Importing the table takes seconds, so it is done once, and later starts restore a snapshot of
 * Python's memory. A snapshot holds the addresses of extension modules, so those that it uses are
 * loaded before anything else and in a fixed order, which puts them in the same place every time.
 */

const PACKAGES = "/packages";
/** Extensions that a snapshot must not use. They load when a job first needs them. */
const LOADED_LATER = "numpy/";

const unzip = (blob, type = "") =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });

/** Write out a bundle: a line of JSON with the files' names and sizes, then their bytes. */
function unpack(files, bundle) {
  let at = bundle.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${PACKAGES}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
  return Object.keys(sizes);
}

/** `engine` has the addresses of Pyodide's two scripts, and the four bundles as blobs. */
async function load(engine, options) {
  const [{ loadPyodide }, runtime, wasm, stdlib, ...bundles] = await Promise.all([
    import(engine.loader),
    import(engine.runtime),
    unzip(engine.wasm, "application/wasm").blob().then(URL.createObjectURL),
    unzip(engine.stdlib, "application/zip").blob().then(URL.createObjectURL),
    unzip(engine.libraries).arrayBuffer(),
    unzip(engine.wartable).arrayBuffer(),
  ]);

  function install(module) {
    const names = bundles.flatMap((bundle) => unpack(module.FS, new Uint8Array(bundle)));
    for (const name of names.filter(
      (name) => name.endsWith(".so") && !name.startsWith(LOADED_LATER),
    ))
      module.loadDynamicLibrary(`${PACKAGES}/${name}`, { global: false, nodelete: true }, {});
    if (engine.snapshot) module._malloc(engine.snapshot.size - module._sbrk(0)); // Makes room.
  }

  const python = await loadPyodide({
    // Pyodide adds the name of its .wasm to this address, where the # makes it harmless.
    indexURL: `${wasm}#/`,
    stdLibURL: stdlib,
    env: { PYTHONPATH: PACKAGES, LANG: "C.UTF-8" },
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} }, // It installs nothing.
    createPyodideModule: (settings) =>
      runtime.default(Object.assign(settings, { onRuntimeInitialized: () => install(settings) })),
    ...options,
  });
  for (const address of [wasm, stdlib]) URL.revokeObjectURL(address);
  return python;
}

/** A Python, restored from `engine.snapshot` if there is one. */
export function startPython(engine) {
  return load(engine, { _loadSnapshot: engine.snapshot?.arrayBuffer() });
}

/** The memory of a Python that has imported the table. */
export async function makeSnapshot(engine) {
  const python = await load(engine, { _makeSnapshot: true });
  python.runPython("from wartable.table.browser import bridge, table; table.prepare()");
  if (python.runPython("import sys; 'numpy' in sys.modules"))
    throw new Error("A game imports numpy at once, so no snapshot can be made.");
  return python.makeMemorySnapshot();
}
