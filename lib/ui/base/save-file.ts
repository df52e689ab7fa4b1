/** Hands the writer a file through the browser's downloads. */
export function saveFile(name: string, content: BlobPart): void {
  const link = document.createElement('a');
  // With any other type the browser would add an extension of its own to the name.
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
