// Carries out replies: draws them, and does what else they ask of the browser.
import { navigateTo } from "../site/navigation.js";
import { rootUrl } from "../site_config.js";
import { announceResult } from "./announcer.js";
import { isComposing } from "./composition.js";
import { acknowledgeInput, drawReply, focusElement } from "./draw.js";
import { getToolRoot } from "./elements.js";
import { saveFile } from "./sharing.js";
import { trackBusy } from "./status.js";
import { hideOutdatedTooltip } from "./tooltip.js";

export class Presenter {
  #sink;
  /** Replies that arrived during input-method composition. @type {{job: Job, reply: Reply}[]} */
  #deferredResults = [];
  /**
   * What is on screen, if it may be shown on the next visit.
   * @type {{page: string, session: string, html: string} | undefined}
   */
  cacheableScreen;

  /** @param {import("./events.js").ActionSink} sink */
  constructor(sink) {
    this.#sink = sink;
  }

  /** @param {Job} job @param {Reply} reply */
  presentReply(job, reply) {
    this.cacheableScreen = undefined;
    this.#deferredResults.push({ job, reply });
    if (!isComposing()) this.presentDeferred();
  }

  /** Presents the replies that have waited. Only the last HTML is drawn. */
  presentDeferred() {
    const results = this.#deferredResults.splice(0);
    const lastRendered = results.findLast(({ reply }) => reply.html);
    const pendingSources = new Set(this.#sink.getPendingJobs().map((job) => job.source));
    for (const result of results) {
      const { job, reply } = result;
      const root = getToolRoot();
      acknowledgeInput(job, reply, pendingSources);
      if (root?.dataset.page === job.page) {
        if (result === lastRendered) this.#drawScreen(root, job, reply, pendingSources);
        if (reply.focus) focusElement(reply.focus);
        if (reply.clear_hash) history.replaceState(history.state, "", location.pathname);
        if (reply.print) print();
      }
      announceResult(reply.notice ?? "");
      if (reply.download) this.#saveDownload(reply.download);
      if (reply.go) navigateTo(new URL(reply.go, rootUrl));
    }
  }

  /** @param {HTMLElement} root @param {Job} job @param {Reply} reply @param {Set<unknown>} pendingSources */
  #drawScreen(root, job, reply, pendingSources) {
    drawReply(root, job, reply, pendingSources);
    hideOutdatedTooltip();
    if (reply.is_cacheable) this.cacheableScreen = { page: job.page, session: reply.session, html: reply.html };
  }

  /** @param {NonNullable<Reply["download"]>} download */
  #saveDownload({ name, text, on_saved: action }) {
    trackBusy(saveFile(name, [text], () => action && this.#sink.enqueueAction({ action })));
  }
}
