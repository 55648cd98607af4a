/** Saves a file whose name is made from a position or a pattern. */
export function download(content: Blob, subject: string, extension: string) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(content);
  anchor.download = `${subject.replace(/\W+/g, "-").slice(0, 60)}.${extension}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
