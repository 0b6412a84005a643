// Writes a backup file straight from stored texts, one entry per line, so that no amount of data is refused.
import { isDocumentKey, isVersionKey } from "./records.js";

/** @param {string} key @param {RecordContent} record */
function formatEntry(key, { text, summary }) {
  const start = `{"key":${JSON.stringify(key)},`;
  if (!isRecordText(text)) return `${start}"damaged":${JSON.stringify(text)}}`;
  return `${start}"summary":${JSON.stringify(summary)},${text.slice(1)}`;
}

/** Whether `text` can be spliced into a line of JSON. @param {string} text */
function isRecordText(text) {
  if (!text.startsWith('{"honk":') || /[\n\r]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {[string, RecordContent][]} entries */
const formatLines = (entries) =>
  entries.map(([key, record], index) => formatEntry(key, record) + (index < entries.length - 1 ? ",\n" : "\n"));

/**
 * Returns the backup's lines, and the summary of each document in it.
 * @param {Map<string, RecordContent>} records
 */
export function formatBackup(records) {
  const documents = [...records].filter(([key]) => isDocumentKey(key));
  const versions = [...records].filter(([key]) => isVersionKey(key));
  return {
    lines: ['{"honk":3,"backup":[\n', ...formatLines(documents), '],"versions":[\n', ...formatLines(versions), "]}\n"],
    summaries: Object.fromEntries(documents.map(([key, record]) => [key, record.summary])),
  };
}
