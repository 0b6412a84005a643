/** Prepended to service-worker.js by the build: each file's SHA-256, by its address. */
declare const FILES: Record<string, string>;

interface Window {
  /** Started by the page's head, and withdrawn if it fails before the scripts have loaded. */
  earlyWorker?: Worker;
  /** The name for engine workers, which tells them whether to avoid wasm-gc. */
  workerName?: string;
  /** Material's streams of page and address changes. They exist once its bundle has run. */
  document$?: { next(document: Document): void; subscribe(listener: () => void): void };
  location$?: { next(url: URL): void };
  /** Material's reader of its own localStorage items. */
  __md_get?: (key: string) => { index?: number } | null;
  showDirectoryPicker?: (options: { id: string; mode: "readwrite" }) => Promise<FileSystemDirectoryHandle>;
}

interface Navigator {
  connection?: { saveData?: boolean; type?: string; effectiveType?: string };
  /** True in a home-screen app on iOS. */
  standalone?: boolean;
}

interface FileSystemHandle {
  queryPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
}

type Action = { name: string; arguments: Record<string, unknown> };
type Fields = Record<string, string>;
type RecordContent = { text: string; summary: string };

/** A value in the object store. `writeCount` orders the copies that tabs write back to a cleared database. */
type StoredRecord = RecordContent & { rev: unknown; writeCount: number };

type WorkerMessage = { request: string; texts?: Record<string, string | null>; files?: File[] };

/** An action to queue. */
type JobInput = {
  action: Action;
  fields?: Fields;
  /** The text that the typing started from. */
  base?: string;
  files?: File[];
  /** The element that sent the action. */
  source?: object;
  /** Whether a later input in `source` supersedes this one. */
  isTyping?: boolean;
  /** Whether the action is kept in localStorage until it is committed. */
  isDraft?: boolean;
  /** Whether the scripts, and not the user, began the action. */
  isBackground?: boolean;
};

/** A queued action. */
type Job = JobInput & {
  id: string;
  tab: string;
  page: string;
  conflictCount: number;
  terminationCount: number;
  hasStarted?: boolean;
  /** Whether the reply is not presented, as for a closed tab's draft. */
  isReplay?: boolean;
  /** The tab state to run in, if not this tab's. */
  session?: string;
  /** An earlier action's result, to present with this job's HTML. */
  heldResult?: { job: Job; reply: Reply };
};

/** The first line of the engine's answer. See engine/honk/app/protocol.py. */
type Reply = {
  html: string;
  session: string;
  notice?: string;
  is_refused?: boolean;
  writes?: [key: string, summary: string | null][];
  guards?: string[];
  trim?: Record<string, number>;
  load_versions?: string[];
  is_cacheable?: boolean;
  focus?: string;
  download?: { name: string; text: string; on_saved: Action | null } | null;
  print?: unknown;
  go?: string;
  clear_hash?: boolean;
  error?: string;
  /** Added by the queue: HTML whose toast is shown, if `html` has none. */
  notice_html?: string;
};
