// Files in and out. They go to the library as bytes, since only it knows how to read them.
import { element } from "../table/dom.js";
import { icon } from "./fields.js";

const MOST_BYTES = 8_000_000; // the interface takes a little more, for base64

/**
 * A place to drop files, which is also a button to choose them.
 * @param {string} label
 * @param {string} help
 * @param {(files: File[]) => void} onFiles
 */
export function dropZone(label, help, onFiles, { multiple = false } = {}) {
  const input = element("input", { type: "file", multiple, class: "spoken" });
  input.addEventListener("change", () => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = ""; // so that the same file can be chosen again, once it is mended
  });
  const zone = element("label", { class: "drop" },
    input, icon("file"), element("strong", {}, label), element("span", { class: "faint" }, help));
  takeDrops(zone, onFiles);
  return zone;
}

/**
 * @param {HTMLElement} target
 * @param {(files: File[]) => void} onFiles
 */
export function takeDrops(target, onFiles) {
  target.addEventListener("dragover", () => target.classList.add("over"));
  target.addEventListener("dragleave", () => target.classList.remove("over"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("over");
    if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
}

/**
 * @param {File[]} files
 * @returns {Promise<Source[]>}
 */
export async function sourcesOf(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error("The app takes 8 MB at once. The command line takes files of any size.");
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, base64: await base64Of(file) })));
}

/** @type {(file: File) => Promise<string>} */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string[]} parts
 */
export function download(name, type, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
