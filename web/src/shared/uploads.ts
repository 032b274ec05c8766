import type { Schemas } from "../api/client";

type Upload = Schemas["Upload"];

/** What the user pasted, or the file that they chose in its place. */
export type Source = string | File;

export function isBlank(source: Source): boolean {
  return typeof source === "string" && !source.trim();
}

export function fileUpload(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const base64 = (reader.result as string).split("base64,")[1] ?? "";
      resolve({ name: file.name, base64 });
    };
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

export async function upload(source: Source, name: string): Promise<Upload> {
  return typeof source === "string" ? { name, text: source } : fileUpload(source);
}
