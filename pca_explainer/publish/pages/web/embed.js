// The snippet for the chosen clip, pointed at the folder's address.

function startEmbedding() {
  const [clip, address, note] = ["#clip", "#address", "#address-note"].map((id) => find(id));
  const [snippet, copy, copied] = ["#snippet", "#copy", "#copied"].map((id) => find(id));
  if (location.protocol !== "file:") address.defaultValue = new URL(".", location.href);

  function update() {
    const folder = folderAddress(address.value);
    const kind = kindOfAddress(folder);
    say(note, `address_${kind}`, { clip: `${folder}clips/${clip.value}.mp4` });
    note.classList.toggle("doubtful", kind !== "web" && kind !== "relative");
    copy.disabled = kind === "wrong";
    // A browser loads a caption file only from the page's own site.
    const { html, captionFile, captionData } = lesson.snippets[clip.value];
    const apart = kind !== "relative";
    const filled = html.replace(lesson.captionsMark, () => (apart ? captionData : captionFile));
    snippet.value = copy.disabled ? "" : filled.split(lesson.addressMark).join(inAttribute(folder));
    const captions = lesson.burntCaptions ? "burnt" : apart ? "inside" : "beside";
    say(find("#captions-note"), !copy.disabled && `snippet_captions_${captions}`);
    say(copied, null);
  }
  clip.addEventListener("input", update);
  address.addEventListener("input", update);
  update();
  copy.addEventListener("click", () => copyField(snippet, copied));
  find("#copy-times")?.addEventListener("click", () =>
    copyField(find("#chapter-times"), find("#times-copied")),
  );
}

/** Takes the address of the folder or of anything in it, with or without https://. */
function folderAddress(typed) {
  const folder = typed
    .trim()
    .replace(/[?#].*/, "")
    .replace(/(^|\/)[^/]*\.(html?|mp4|vtt|srt|png|gif)$/i, "$1")
    .replace(/(^|\/)clips\/?$/, "$1")
    .replace(/^(?=([\p{L}\d-]+\.)+\p{L}{2,}(:\d+)?(\/|$))/u, "https://");
  return folder && folder.replace(/\/?$/, "/");
}

function kindOfAddress(folder) {
  if (!/^[^/]*:|\\/.test(folder)) return "relative";
  let url;
  try {
    url = new URL(folder);
  } catch {
    return "wrong";
  }
  if (!/^https?:\/\//i.test(folder)) return "wrong";
  if (/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) return "local";
  return url.protocol === "http:" ? "insecure" : "web";
}

/** Plain ASCII that can stand between an attribute's quotes. */
const inAttribute = (address) =>
  address
    .replace(/[\s"<>{}]/g, encodeURIComponent)
    .replace(/[^!-%'-~]/gu, (letter) => `&#${letter.codePointAt(0)};`);
