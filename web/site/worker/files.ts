// The core's files. Each is a Blob, which the browser may keep on disk, so a model's file takes none of the tab's memory.

export interface StoredFile {
  blob: Blob;
  changed: number;
}

interface FileNode {
  blob?: Blob;
  usedBytes: number;
  mtime: number;
  ctime: number;
  mode: number;
  contents: Record<string, FileNode> | null;
}

type Transfer = (stream: { node: FileNode }, memory: Int8Array, at: number, size: number, position: number) => number;

export interface EmscriptenFiles {
  FS: {
    mkdirTree: (path: string) => void;
    create: (path: string) => FileNode;
    unlink: (path: string) => void;
    analyzePath: (path: string) => { object: FileNode | null };
    isDir: (mode: number) => boolean;
    ErrnoError: new (code: number) => Error;
  };
  MEMFS: { ops_table: { file: { stream: { read: Transfer; write: Transfer } } } };
}

declare const FileReaderSync: new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer };

const EIO = 29;
const SLICE_BYTES = 4 << 20;
// Each read of a Blob is a trip to another process, and each token reads its own small row of the embeddings.
const PAGE_BYTES = 64 << 10;
const MOST_PAGES = 256;

export class Files {
  private readonly fs: EmscriptenFiles["FS"];
  private readonly reader = new FileReaderSync();
  private readonly unshared = new Int8Array(SLICE_BYTES);
  private readonly pages = new WeakMap<Blob, Map<number, Int8Array<ArrayBuffer>>>();

  constructor({ FS, MEMFS }: EmscriptenFiles) {
    this.fs = FS;
    const { stream } = MEMFS.ops_table.file;
    stream.read = ({ node }, memory, at, wanted, position) => {
      const size = Math.max(0, Math.min(wanted, node.usedBytes - position));
      try {
        for (let done = 0; node.blob && done < size;) {
          const isSmall = size <= PAGE_BYTES / 4;
          const bytes = isSmall
            ? this.fromPage(node.blob, position + done, size - done)
            : this.slice(node.blob, position + done, Math.min(size - done, SLICE_BYTES));
          if (bytes.length === 0) throw new Error("The file has shrunk.");
          memory.set(bytes, at + done);
          done += bytes.length;
        }
      } catch {
        throw new FS.ErrnoError(EIO);
      }
      return size;
    };
    // The core only ever appends.
    stream.write = ({ node }, memory, at, wanted) => {
      const size = Math.min(wanted, SLICE_BYTES);
      // A Blob cannot be made from shared memory.
      this.unshared.set(memory.subarray(at, at + size));
      node.blob = new Blob([node.blob?.slice(0, node.usedBytes) ?? "", this.unshared.subarray(0, size)]);
      node.usedBytes = node.blob.size;
      node.mtime = node.ctime = Date.now();
      return size;
    };
  }

  private slice(blob: Blob, start: number, size: number): Int8Array<ArrayBuffer> {
    return new Int8Array(this.reader.readAsArrayBuffer(blob.slice(start, start + size)));
  }

  private fromPage(blob: Blob, start: number, size: number): Int8Array<ArrayBuffer> {
    const pages = this.pages.get(blob) ?? new Map<number, Int8Array<ArrayBuffer>>();
    const within = start % PAGE_BYTES;
    const page = pages.get(start - within) ?? this.slice(blob, start - within, PAGE_BYTES);
    // The page that was used longest ago comes first.
    pages.delete(start - within);
    this.pages.set(blob, pages.set(start - within, page));
    if (pages.size > MOST_PAGES) pages.delete(pages.keys().next().value ?? 0);
    return page.subarray(within, within + size);
  }

  put(path: string, { blob, changed }: StoredFile): void {
    this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const node = this.fs.analyzePath(path).object ?? this.fs.create(path);
    Object.assign(node, { blob, usedBytes: blob.size, mtime: changed });
  }

  remove(path: string): void {
    this.fs.unlink(path);
  }

  /** Every file with content below a folder, by its path. */
  under(folder: string): Map<string, StoredFile> {
    const found = new Map<string, StoredFile>();
    const visit = (path: string, node: FileNode | null): void => {
      if (node?.blob) found.set(path, { blob: node.blob, changed: node.mtime });
      if (!node || !this.fs.isDir(node.mode)) return;
      for (const [name, child] of Object.entries(node.contents ?? {})) visit(`${path}/${name}`, child);
    };
    visit(folder, this.fs.analyzePath(folder).object);
    return found;
  }
}
