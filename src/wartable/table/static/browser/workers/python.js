/** Starts Python in a worker, from the bundles that the page has downloaded. */

const SITE_PACKAGES = "/lib/python3.14/site-packages";

const unzip = (blob, type = "") =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });

/** Write out a bundle: a line of JSON with the files' names and sizes, and then their bytes. */
function unpack({ FS }, bundle) {
  let at = bundle.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${SITE_PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/** `engine` has the addresses of Pyodide's two scripts, and the four bundles as blobs. */
export async function startPython(engine) {
  const packages = [engine.libraries, engine.wartable].map((blob) => unzip(blob).arrayBuffer());
  const [{ loadPyodide }, runtime, wasm, stdlib] = await Promise.all([
    import(engine.loader),
    import(engine.runtime),
    unzip(engine.wasm, "application/wasm").blob().then(URL.createObjectURL),
    unzip(engine.stdlib, "application/zip").blob().then(URL.createObjectURL),
  ]);
  const python = await loadPyodide({
    // Pyodide adds the name of its .wasm to this address, where the # makes it harmless.
    indexURL: `${wasm}#/`,
    stdLibURL: stdlib,
    createPyodideModule: runtime.default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} }, // It installs nothing.
  });
  for (const address of [wasm, stdlib]) URL.revokeObjectURL(address);
  for (const bundle of await Promise.all(packages)) unpack(python, new Uint8Array(bundle));
  python.runPython("import importlib; importlib.invalidate_caches()");
  return python;
}
