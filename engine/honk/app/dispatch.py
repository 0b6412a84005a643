"""One request: action, new state and writes, view, reply."""

from collections.abc import Callable, Mapping
from random import Random, SystemRandom
from typing import Any

from markupsafe import Markup

from honk.app.binding import call_action
from honk.app.campaign_edits import assign_new_records
from honk.app.conflicts import create_conflict_note
from honk.app.context import ActionContext, TextConflictError
from honk.app.frame import Frame, render_frame
from honk.app.library import Site
from honk.app.protocol import Effects, Reply, Request, StoredText
from honk.app.registry import HISTORY_ACTIONS, load_tool
from honk.app.results import ActionResult, Change, DialogView, Notice
from honk.app.session import read_session, write_session
from honk.app.state import TabState, ToolState
from honk.app.storage.store import VERSION_PREFIX, Store, StoredValue, VersionsRequiredError
from honk.app.storage.undo import Snapshot, UndoHistory, UndoStep, restore_values
from honk.app.storage.versions import get_series_prefix
from honk.app.storage.writes import Values, create_versions, prepare_values
from honk.app.transitions import apply_result_to_tab, get_tool_states
from honk.errors import InputError
from honk.model.limits import MAX_VERSIONS
from honk.views.controls import Action
from honk.views.render import resolve_links


class Dispatcher:
    """Holds one tab's state, and is the only code that changes it."""

    def __init__(self, site: Site, store: Store) -> None:
        self.site, self.store = site, store
        self.rng: Random = SystemRandom()
        self.tab = TabState()
        self.history = UndoHistory()
        self._checkpoint = self.tab, self.history
        self._page = ""
        self._dialog_renderers: dict[type, Callable[[ActionContext, Any], DialogView]] = {}
        self._writes: dict[str, StoredText | None] = {}
        self._effects = Effects()
        self._notice = Notice("")
        self._printout = Markup()

    def handle_request(self, request: Request) -> Reply:
        """Run the request's action, and return what the page must store and show."""
        self._apply_request_state(request)
        self._apply_storage_changes(request)
        self._checkpoint = self.tab, self.history
        self._writes, self._effects, self._notice, self._printout = {}, Effects(), Notice(""), Markup()
        self.store.read_keys.clear()
        try:
            is_refused = not self._run_actions(request)
        except VersionsRequiredError as error:
            return Reply(load_versions=error.prefixes, session=self._write_session())
        except Exception:
            return self._create_reply(request, is_refused=True)._replace(error=_format_traceback())
        reply = self._create_reply(request, is_refused=is_refused)
        # Someone who types faster than the page draws needs only the last view.
        if request.skip_render and not self._notice.text and self._effects == Effects():
            return reply
        try:
            html = self.render_page(request)
        except Exception:  # such as a part that could not be fetched: the edit must still be stored
            return reply._replace(error=_format_traceback())
        return reply._replace(html=html, is_cacheable=not self.tab.dialog and not request.browser.storage_fault)

    def render_page(self, request: Request) -> str:
        """Return the request's page as it is now."""
        context = self._create_context(request)
        dialog = None
        if dialog_state := self.tab.dialog:
            try:
                dialog = self._dialog_renderers[type(dialog_state)](context, dialog_state)
            except InputError:
                self.tab = self.tab._replace(dialog=None)
        done, undone = self.history
        is_undoable = bool(done) and done[-1].request_id == request.id
        frame = Frame(dialog, self._notice, is_undoable, bool(done), bool(undone), self._printout)
        return resolve_links(render_frame(context, frame), request.root, self.site.sprite)

    def _apply_request_state(self, request: Request) -> None:
        if request.rollback:
            self.tab, self.history = self._checkpoint
        if request.session is not None:
            self.tab = read_session(request.session)
        if request.seed is not None:
            self.rng = Random(request.seed)
        if request.page != self._page:
            self.tab, self._page = self.tab.drop_page_states(), request.page

    def _apply_storage_changes(self, request: Request) -> None:
        if request.records:
            self.store.receive_changes(request.records)
            self.history = self.history.drop_steps(request.records)
        self.store.receive_versions(request.version_keys)

    def _create_context(self, request: Request) -> ActionContext:
        return ActionContext(self.site, self.store, self.tab, request, self.rng)

    def _run_actions(self, request: Request) -> bool:
        """Run the request's action and any that it chains. Returns whether they were accepted."""
        action: Action | None = request.action
        fields = request.fields
        try:
            while action:
                action, fields = self._run_action(action, request._replace(fields=fields)), {}
        except TextConflictError as conflict:
            note = create_conflict_note(self._create_context(request), conflict.label, conflict.text, request.action)
            self._apply_result(ActionResult(side_writes=note), request)
            return False
        except InputError as error:
            self._notice = Notice(str(error), is_error=True)
            return False
        return True

    def _run_action(self, action: Action, request: Request) -> Action | None:
        if action.name in HISTORY_ACTIONS:
            self._apply_history_step(request, is_undo=action.name == "shell.undo")
            return None
        tool_name, _, action_name = action.name.partition(".")
        tool = load_tool(tool_name)
        self._dialog_renderers |= tool.dialogs
        result = call_action(tool.actions[action_name], self._create_context(request), action.arguments, request.fields)
        self._apply_result(result, request)
        return result.next_action

    def _apply_result(self, result: ActionResult, request: Request) -> None:
        # Everything that can be refused comes first, so that a refusal leaves no trace.
        context = self._create_context(request)
        change = assign_new_records(context, result.change) if result.change else None
        values = prepare_values(change, self.store, request, self.rng) if change else {}
        versions = create_versions(values, self.store, request, is_milestone=bool(change and change.is_milestone))

        self.tab = apply_result_to_tab(context, result, values)
        if change and change.label and values:
            self._record_undo_step(context, change, get_tool_states(result), values)
        side_writes = {**versions, **result.side_writes}
        self._write_values(values | {key: text and StoredValue(text) for key, text in side_writes.items()})
        self._collect_output(result)

    def _record_undo_step(
        self, context: ActionContext, change: Change, states: Mapping[type, ToolState], values: Values
    ) -> None:
        """Add the step from `context`, which has the tab as it was, to the new `states` and `values`."""
        previous_values = {key: self.store.get_value(key) for key in values}
        previous_states = {state_type: context.get_state(type(state)) for state_type, state in states.items()}
        before = Snapshot(previous_values, context.selection, previous_states)
        after = Snapshot(values, self.tab.selection, states)
        step = UndoStep(change.label, context.request.id, change.field, change.is_exact, before, after)
        self.history = self.history.add_step(step)

    def _collect_output(self, result: ActionResult) -> None:
        """Keep the notice, effects and printout of `result` for the reply, in place of an earlier action's."""
        if result.notice:
            self._notice = Notice(result.notice) if isinstance(result.notice, str) else result.notice
        if result.effects != Effects():
            self._effects = result.effects
        if result.printout:
            self._printout, self._effects = result.printout, self._effects._replace(print=True)

    def _apply_history_step(self, request: Request, *, is_undo: bool) -> None:
        done, undone = self.history
        if not (steps := done if is_undo else undone):
            raise InputError(f"There is nothing to {'undo' if is_undo else 'redo'}.")
        step = steps[-1]
        snapshot = step.before if is_undo else step.after
        self._write_values(restore_values(step, snapshot, self.store, request))
        self.history = UndoHistory(done[:-1], (*undone, step)) if is_undo else UndoHistory((*done, step), undone[:-1])
        tab = self.tab._replace(dialog=None)
        if snapshot.selection.character != tab.selection.character:
            tab = tab.drop_page_states()
        self.tab = tab._replace(selection=snapshot.selection, states={**tab.states, **snapshot.states})
        self._notice = Notice(f"{'Undone' if is_undo else 'Redone'}: {step.label}.")

    def _write_values(self, values: Values) -> None:
        self.store.apply_writes(values)
        self._writes |= {key: value and value.stored for key, value in values.items()}

    def _write_session(self) -> str:
        summary = self.store.get_summary(self.tab.selection.character)
        is_playable = summary and not (summary.is_binned or summary.is_npc or summary.is_honour_only)
        return write_session(self.tab, (summary.name.strip() or "Unnamed") if summary and is_playable else "")

    def _create_reply(self, request: Request, *, is_refused: bool) -> Reply:
        guarded_keys = self.store.read_keys | self._writes.keys() if self._writes else ()
        version_keys = (key for key, value in self._writes.items() if value and key.startswith(VERSION_PREFIX))
        return Reply(
            notice=self._notice.text,
            is_refused=is_refused,
            writes=self._writes,
            guards=sorted(key for key in guarded_keys if key and not key.startswith(VERSION_PREFIX)),
            trim=dict.fromkeys(filter(None, map(get_series_prefix, version_keys)), MAX_VERSIONS),
            session=self._write_session(),
            effects=self._effects,
        )


def _format_traceback() -> str:
    import traceback  # imported after a failure only

    return traceback.format_exc()
