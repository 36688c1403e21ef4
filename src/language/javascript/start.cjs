// Loads a student's file with its input, output, timers and exits disarmed, then runs the driver.

"use strict";
const fs = require("fs");
const Module = require("module");
const path = require("path");
const { PassThrough } = require("stream");
const { pathToFileURL } = require("url");

// A statement that has met the end of the input this often is waiting for more.
const MOST_READS = 50;
let isLoading = true;
let reads = 0;

// Also through a copy that the student's file keeps, as in `const { readSync } = fs`.
function disarm(owner, name, standIn, applies = () => true) {
  const real = owner[name];
  const wrapper = function (...args) {
    return isLoading && applies(args[0]) ? standIn(...args) : real.apply(this, args);
  };
  owner[name] = Object.defineProperties(wrapper, Object.getOwnPropertyDescriptors(real));
}

function endOfInput(nothing) {
  if (++reads > MOST_READS) throw new Error("there is no input");
  return nothing;
}

function disarmAll() {
  const isInput = (file) => file === 0 || file === "/dev/stdin";
  disarm(fs, "readFileSync", (_, encoding) => endOfInput(encoding ? "" : Buffer.alloc(0)), isInput);
  disarm(fs, "readSync", () => endOfInput(0), isInput);
  disarm(fs, "readFile", () => {}, isInput);
  disarm(fs, "writeSync", (_, text) => text.length, (file) => file === 1 || file === 2);
  for (const stream of [process.stdout, process.stderr]) disarm(stream, "write", () => true);
  for (const timer of ["setTimeout", "setInterval"]) disarm(globalThis, timer, () => ({ unref() {} }));
  disarm(require("timers/promises"), "setTimeout", () => new Promise(() => {}));
  disarm(process, "exit", () => {
    throw new Error("the program ended");
  });
  const stdin = Object.getOwnPropertyDescriptor(process, "stdin");
  const silent = Object.assign(new PassThrough(), { fd: 0 });
  Object.defineProperty(process, "stdin", { configurable: true, get: () => (isLoading ? silent : stdin.get()) });
  Module.syncBuiltinESMExports();
}

// What the copy of the student's file calls.
globalThis.judge_load = {
  lookUp: () => undefined,
  failed(error) {
    if (/MODULE_NOT_FOUND/.test(error?.code)) throw error;
    reads = 0;
  },
  // With nothing left to wait for, Node would end.
  unlessStuck: (statement) =>
    new Promise((resolve, reject) => {
      const giveUp = () => setImmediate(reject);
      process.once("beforeExit", giveUp);
      statement().then(resolve, reject).finally(() => process.off("beforeExit", giveUp));
    }),
};

function declared(name) {
  try {
    const value = /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) ? judge_load.lookUp(name) : undefined;
    return value === globalThis[name] ? undefined : value;
  } catch {
    return undefined;
  }
}

// Ends as a driver does when a function is missing, with the driver's `requires:` comment for it.
function refuse(name, driver) {
  const comments = fs.readFileSync(driver, "utf8").match(/(?<=requires:).*/g) ?? [];
  const stated = comments.find((comment) => comment.split(/[^\w$]+/).includes(name));
  fs.writeSync(2, `\nmissing: ${stated?.trim() ?? name}\n`);
  process.exit(113);
}

// eslint-disable-next-line no-unused-vars -- the judge adds the call, with the files' names.
async function start(studentFile, driverFile) {
  const driver = path.join(__dirname, driverFile);
  const ignore = () => {};
  disarmAll();
  process.on("unhandledRejection", ignore);
  let exported;
  try {
    exported = await import(pathToFileURL(path.join(__dirname, studentFile)));
    // What an `async` main has begun ends here too.
    await new Promise(setImmediate);
  } finally {
    isLoading = false;
    process.exitCode = undefined;
    process.off("unhandledRejection", ignore);
  }
  const own = (owner, name) => (owner && Object.hasOwn(owner, name) ? owner[name] : undefined);
  const find = (name) => own(exported, name) ?? declared(name) ?? own(exported.default, name);
  const get = (_, name) => (typeof name !== "string" || name === "then" ? undefined : (find(name) ?? refuse(name, driver)));
  const has = (_, name) => (find(name) ?? null) !== null;
  const load = Module._load;
  Module._load = (request, ...rest) =>
    /^\.\/submission(\.js)?$/.test(request) && rest[0]?.filename === driver ? new Proxy({}, { get, has }) : load(request, ...rest);
  setImmediate(() => require(driver));
}
