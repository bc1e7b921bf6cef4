import { Plus, Redo2, Undo2 } from 'lucide-react'
import { useState, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import type { ChartPoint } from '../shared/api'
import { useCommand } from '../shared/useCommands'
import { Dialog } from '../shared/Dialog'
import { Field } from '../shared/Field'
import { count, dateAndTime } from '../shared/format'
import { Prose } from '../shared/Prose'
import { Saved } from '../shared/Saved'
import { Sentence } from '../shared/Sentence'
import { Notice } from '../shared/States'
import { usePlanVersions, type Metric, type Objective, type Plan, type PlanPage } from './api'
import { ReorderButtons } from './parts'
import { ResultEditor } from './ResultEditor'
import { usePlan, withObjective } from './usePlan'

interface PlanEditorProps {
  page: PlanPage
  metrics: Metric[]
  onPick: (pick: ChartPoint) => void
  remove: () => void
}

function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join('')
}

export function PlanEditor({ page, metrics, onPick, remove }: PlanEditorProps): JSX.Element {
  const { id, view } = page
  const state = usePlan(page)
  const { plan, edit, editChecked, undo, redo, autosave, showTheirs } = state
  const [versionsShown, setVersionsShown] = useState(false)
  useCommand('undo', () => undo?.())
  const date = (key: 'start' | 'end', label: string): JSX.Element => (
    <Field
      label={label}
      placeholder="YYYY-MM-DD"
      value={plan[key]}
      save={(day) => editChecked((old) => ({ ...old, [key]: day.trim() }))}
    />
  )
  const text = (key: 'notes' | 'review', label: string): JSX.Element => (
    <Prose
      label={label}
      className="tall"
      value={plan[key]}
      onChange={(value) => edit((old) => ({ ...old, [key]: value }), key)}
    />
  )
  const addResult = (objective: Objective): void => {
    const result = { id: newId(), text: '', metric: 'manual', due: '', steps: [], evidence: [], notes: '', status: '' }
    edit(withObjective(objective.id, ({ keyResults }) => ({ keyResults: [...keyResults, result] })))
  }

  return (
    <section className="plan" aria-label="Plan" onBlur={() => void autosave.flush()}>
      <div className="row plan-head">
        {date('start', 'Starts')}
        {date('end', 'Ends')}
        <span className="spacer" />
        {!showTheirs && <Saved autosave={autosave} />}
        <button data-repeats aria-label="Undo" title="Undo" disabled={!undo} onClick={undo}>
          <Undo2 />
        </button>
        <button data-repeats aria-label="Redo" title="Redo" disabled={!redo} onClick={redo}>
          <Redo2 />
        </button>
        <button onClick={() => void autosave.flush().then(() => setVersionsShown(true))}>Earlier versions…</button>
      </div>
      {showTheirs && (
        <Notice tone="poor" action={<button onClick={showTheirs}>Show that version</button>}>
          Not saved: the plan has been changed in another window. Once you have seen that version, Undo brings yours
          back.
        </Notice>
      )}
      <Notice>{`${view.outcome} ${view.basis}`}</Notice>
      {(view.over || plan.review) &&
        text('review', 'The review: what helped, what got in the way, and what to carry over')}
      {plan.objectives.map((objective, index) => (
        <div key={objective.id} className="objective" role="group" aria-label={`Objective ${index + 1}`}>
          <div className="entry">
            <Prose
              label="Objective"
              className="bare title"
              value={objective.title}
              onChange={(title) =>
                edit(
                  withObjective(objective.id, () => ({ title })),
                  objective.id,
                )
              }
            />
            <select
              aria-label="Kind of objective"
              value={objective.kind}
              onChange={({ target: { value } }) => edit(withObjective(objective.id, () => ({ kind: value })))}
            >
              <option value="improve">To improve</option>
              <option value="keep">A strength to keep</option>
            </select>
            <ReorderButtons
              what="objective"
              items={plan.objectives}
              index={index}
              onChange={(objectives) => edit((old) => ({ ...old, objectives }))}
            />
          </div>
          <Prose
            label="Why it matters"
            className="bare muted"
            value={objective.why}
            onChange={(why) =>
              edit(
                withObjective(objective.id, () => ({ why })),
                `why ${objective.id}`,
              )
            }
          />
          {objective.keyResults.map((result, at) => (
            <ResultEditor
              key={result.id}
              planId={id}
              standing={view.results[result.id]}
              {...{ result, state, metrics, onPick }}
            >
              <ReorderButtons
                what="key result"
                items={objective.keyResults}
                index={at}
                onChange={(keyResults) => edit(withObjective(objective.id, () => ({ keyResults })))}
              />
            </ResultEditor>
          ))}
          <div>
            <button className="quiet" onClick={() => addResult(objective)}>
              <Plus />
              Add a key result
            </button>
          </div>
        </div>
      ))}
      <div>
        <button
          onClick={() =>
            edit((old) => ({
              ...old,
              objectives: [...old.objectives, { id: newId(), title: '', kind: 'improve', why: '', keyResults: [] }],
            }))
          }
        >
          <Plus />
          Add an objective
        </button>
      </div>
      {text('notes', 'Notes on the plan, which are exported with it')}
      <div>
        <button className="link" onClick={remove}>
          Delete this plan
        </button>
      </div>
      {versionsShown && (
        <Versions id={id} restore={(version) => edit(() => version)} onClose={() => setVersionsShown(false)} />
      )}
    </section>
  )
}

interface VersionsProps {
  id: number
  restore: (plan: Plan) => void
  onClose: () => void
}

function Versions({ id, restore, onClose }: VersionsProps): JSX.Element {
  const versions = usePlanVersions(id)
  return (
    <Dialog label="Earlier versions" className="wide" onClose={onClose}>
      <h2>Earlier versions</h2>
      <QueryResult query={versions} what="the versions">
        {(all) => (
          <ul className="decisions">
            {all.length === 0 && <li className="muted">The plan has not been changed yet.</li>}
            {all.map(({ savedAt, plan }, i) => (
              <li key={i}>
                <span>
                  <strong>{dateAndTime(savedAt)}</strong>,{' '}
                  {count(plan.objectives.flatMap(({ keyResults }) => keyResults).length, 'key result')}
                  <br />
                  <span className="muted">
                    <Sentence>{plan.objectives.map(({ title }) => title).join('; ')}</Sentence>
                  </span>
                </span>
                <button
                  onClick={() => {
                    restore(plan)
                    onClose()
                  }}
                >
                  Restore
                </button>
              </li>
            ))}
          </ul>
        )}
      </QueryResult>
      <footer>
        <button onClick={onClose}>Close</button>
      </footer>
    </Dialog>
  )
}
