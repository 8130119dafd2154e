// @ts-check
// Runs export/site/student.py in Pyodide. Each message gets one reply, and the first says where Python is.
const LIBRARY = "/lib/python3.14";
const BYTECODE = "/dbviz-bytecode"; // the browser's database has the same name
const PATIENCE = 2000; // milliseconds, for that database, which a frozen tab may hold for ever
const PAUSE = 1000; // milliseconds without a message, after which there is time for chores

const download = fetch.bind(self);

/** @param {string | URL} address */
async function file(address) {
  const response = await download(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** @param {string | URL} address */
async function decompressed(address) {
  const { body } = await file(address);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** Pyodide would wait for ever on a refusal. @param {Uint8Array<ArrayBuffer>} code */
async function compiled(code) {
  try {
    return await WebAssembly.compile(code);
  } catch (error) {
    throw new Error(`WebAssembly was refused: ${error}`);
  }
}

/**
 * Write out one of export/site/archives.py. Python trusts kept bytecode only while its source's time is the same, so
 * that time is taken from the name of the archive's folder, which changes with its contents.
 * @param {any} FS @param {Uint8Array} bytes @param {URL} address
 */
function unpack(FS, bytes, address) {
  const folder = address.pathname.split("/").at(-2) ?? "";
  const time = Number.parseInt(folder.slice(0, 7), 16) * 1000;
  let start = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
    FS.utime(path, time, time);
    start += size;
  }
}

/** A browser may refuse to keep anything. Each visit is then as slow as the first. @param {any} FS @param {"load" | "save"} way */
const syncBytecode = (FS, way) => new Promise((done) => FS.syncfs(way === "load", done)).catch(() => {});

/** @param {string} folder */
async function start(folder) {
  const addresses = [new URL("library.bin", folder), new URL("../dbviz.bin", import.meta.url)];
  const [{ loadPyodide }, { default: createPyodideModule }, module, ...archives] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
    decompressed(`${folder}pyodide.asm.bin`).then(compiled),
    ...addresses.map(decompressed),
  ]);
  // Pyodide has no setting for WebAssembly that is compiled already, nor for a library that is not in a zip.
  self.fetch = async (address) => (/\.(wasm|zip)$/.test(String(address)) ? new Response() : file(String(address)));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  /** @param {any} FS */
  const fsInit = async (FS) => {
    FS.mkdir(BYTECODE);
    FS.mount(FS.filesystems.IDBFS, {}, BYTECODE);
    const loaded = syncBytecode(FS, "load");
    for (const [position, address] of addresses.entries()) unpack(FS, archives[position], address);
    await Promise.race([loaded, new Promise((giveUp) => setTimeout(giveUp, PATIENCE))]);
  };
  const env = { PYTHONPATH: LIBRARY, PYTHONPYCACHEPREFIX: BYTECODE };
  const pyodide = await loadPyodide({ indexURL: folder, createPyodideModule, fsInit, env });
  const startup = pyodide.pyimport("dbviz.export.site.startup");
  return { pyodide, startup, receive: startup.start(`${LIBRARY}/site-packages/bundle.pickle`) };
}

/** @type {ReturnType<typeof start>} */
let started;
let timer = 0;

/** One short step at a time, so that no message waits for long. */
async function doChores() {
  const { pyodide, startup } = await started;
  if (startup.catch_up()) {
    timer = setTimeout(doChores, 10);
    return;
  }
  pyodide.runPython("import sitecustomize; sitecustomize.write_bytecode()");
  syncBytecode(pyodide.FS, "save");
}

self.onmessage = async ({ data: [kind, text] }) => {
  try {
    if (kind === "start") started = start(JSON.parse(text));
    const { receive } = await started;
    postMessage({ text: kind === "start" ? "null" : receive(kind, text) });
    clearTimeout(timer);
    timer = setTimeout(doChores, PAUSE);
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
