import type { ReactNode } from "react";

/** Opens the file chooser. It takes any file, since a file's name says little about what is in it. */
export function FileButton({
  children,
  onFile,
}: {
  children: ReactNode;
  onFile: (file: File) => Promise<unknown>;
}): ReactNode {
  return (
    <label className="file-button">
      {children}
      <input
        className="for-readers"
        type="file"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void onFile(file).then(() => (target.value = ""));
        }}
      />
    </label>
  );
}
