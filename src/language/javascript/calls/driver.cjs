// Makes one call of the student's code, and reports what came of it.

"use strict";
const fs = require("fs");
const path = require("path");
const submission = require("./submission");

const REPORT = path.resolve(".judge-report");
// Just past what the judge reads, so that it can say which limit was met.
const DEEPEST = 205;
const LONGEST = 5 << 20;

const report = (...lines) => fs.writeFileSync(REPORT, lines.join("\n"));

function finish(...lines) {
  report(...lines);
  // A pipe may still hold output back.
  process.stdout.write("", () => process.exit(0));
}

function written(whole) {
  let text = "";
  const around = [];
  const each = (start, items, writeItem, end) => {
    text += start;
    for (const item of items) {
      if (text.length > LONGEST) return;
      writeItem(item);
      text += ",";
    }
    text += end;
  };
  const entry = ([key, value]) => {
    text += "(";
    write(key);
    text += "):";
    write(value);
  };
  const field = ([name, value]) => {
    text += `${name.replace(/[^\p{L}\p{N}_$]|^\d|^$/gu, "_")}=`;
    write(value);
  };
  function writeObject(value) {
    const className = Object.getPrototypeOf(value)?.constructor?.name ?? "Object";
    if (Array.isArray(value) || ArrayBuffer.isView(value)) each("[", value, write, "]");
    else if (value instanceof Set) each("set([", value, write, "])");
    else if (value instanceof Map) each("{", value, entry, "}");
    else if (value instanceof Date) text += `Date(${JSON.stringify(value)})`;
    else if (Object.prototype.toString.call(value) !== "[object Object]") text += `<"${value[Symbol.toStringTag] ?? className}">`;
    else if (className === "Object" || !className) each("{", Object.entries(value), entry, "}");
    else each(`${className}(`, Object.entries(value), field, ")");
  }
  function write(value) {
    if (typeof value === "string") text += JSON.stringify(value);
    else if (typeof value === "function" || typeof value === "symbol") text += `<"${typeof value}">`;
    else if (typeof value !== "object" || value === null) text += String(value);
    else if (around.includes(value) || around.length > DEEPEST) text += "...";
    else {
      around.push(value);
      writeObject(value);
      around.pop();
    }
  }
  write(whole);
  return text;
}

// The name that the call itself, and not the student's code, failed to find.
function missingName(error) {
  const place = String(error?.stack).split("\n").find((line) => line.startsWith("    at "));
  if (!place?.includes("<anonymous>") || !place.includes("eval at")) return undefined;
  return /([\p{L}\p{N}_$]+) is not (?:defined|a function|a constructor)$/u.exec(error.message)?.[1];
}

function classesOf(error) {
  const classes = [];
  for (let at = Object(error); (at = Object.getPrototypeOf(at)); ) classes.push(at.constructor?.name);
  return [...classes, ...(typeof error?.name === "string" ? [error.name] : [])];
}

async function main() {
  const { setup, expression } = JSON.parse(fs.readFileSync(".judge-call", "utf8"));
  fs.unlinkSync(".judge-call");
  const names = `${expression} ${setup}`.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
  const called = /^([\p{L}_$][\p{L}\p{N}_$]*)\(/u.exec(expression)?.[1];
  // JavaScript's own `parseInt` must not pass for the student's.
  if (called in globalThis && !setup && !names.some((name) => name in submission)) return finish("missing", called);
  let outcome = "setup-raised";
  const body = `with (judge_scope) return (async () => {\n${setup}\n;judge_started();return (${expression}\n);})()`;
  let value;
  try {
    value = await new Function("judge_scope", "judge_started", "require", body)(submission, () => (outcome = "raised"), require);
  } catch (error) {
    if (missingName(error)) return finish("missing", missingName(error));
    report(outcome, classesOf(error).join("\t"), String(error?.message ?? error).slice(0, 2000));
    throw error;
  }
  return finish("returned", written(value));
}

main();
