import './okrs.css'
import { Sparkles } from 'lucide-react'
import { useState, type JSX } from 'react'
import { useModelChoice } from '../model/api'
import type { PeopleFilter } from '../people/api'
import { QueryResult } from '../shared/QueryResult'
import type { ChartPoint } from '../shared/api'
import { useAggregateTask } from '../shared/queries'
import { Empty, Notice, Problem } from '../shared/States'
import { adoptDraft, createPlan, draftPlan, setPlanDeleted, useOKRs } from './api'
import { Draft } from './Draft'
import { PlanEditor } from './PlanEditor'

interface OKRsProps {
  person: string
  filter: PeopleFilter
  onPick: (pick: ChartPoint) => void
}

/** A person's draft, if there is one, and else one of their plans. */
export function OKRs({ person, filter, onPick }: OKRsProps): JSX.Element {
  const okrs = useOKRs(filter, person)
  const { data: model } = useModelChoice()
  const [chosenId, setChosenId] = useState<number>()
  const [deletedId, setDeletedId] = useState<number>()
  const [draftHidden, setDraftHidden] = useState(false)
  const change = useAggregateTask()
  const asking = useAggregateTask()
  const busy = change.isPending || asking.isPending
  const draft = (useModel: boolean) => (): Promise<void> => {
    setDraftHidden(false)
    return draftPlan(filter, person, useModel)
  }
  const failure: unknown = change.error ?? asking.error

  return (
    <QueryResult query={okrs} what="the OKRs">
      {({ plans, current, draft: offered, metrics }) => {
        const page = plans.find(({ id }) => id === chosenId) ?? plans.find(({ id }) => id === current)
        const drafting = offered && !draftHidden
        return (
          <div className="page">
            <div className="row">
              {plans.length > 1 && !drafting && (
                <select
                  aria-label="Plan"
                  value={page?.id}
                  onChange={(event) => setChosenId(Number(event.target.value))}
                >
                  {plans.map(({ id, view }) => (
                    <option key={id} value={id}>
                      {id === current ? `${view.dates} (current)` : view.dates}
                    </option>
                  ))}
                </select>
              )}
              <button
                className={page || offered ? undefined : 'primary'}
                disabled={busy}
                onClick={() => change.mutate(draft(false))}
              >
                Draft from the commits
              </button>
              {model?.engine && (
                <button
                  disabled={busy}
                  title={`Sends figures, file names and commit subjects to ${model.engine}`}
                  onClick={() => asking.mutate(draft(true))}
                >
                  <Sparkles />
                  {asking.isPending ? 'The model is writing…' : 'Draft with the model'}
                </button>
              )}
              <button
                disabled={busy}
                onClick={() => {
                  setDraftHidden(true)
                  change.mutate(() => createPlan(filter, person).then(setChosenId))
                }}
              >
                Start an empty plan
              </button>
              {offered && page && (
                <button className="link" onClick={() => setDraftHidden(!draftHidden)}>
                  {draftHidden ? 'Show the draft' : 'Show the plan'}
                </button>
              )}
            </div>
            <Problem error={failure} />
            {deletedId && !plans.some(({ id }) => id === deletedId) && (
              <Notice
                action={
                  <button className="link" onClick={() => change.mutate(() => setPlanDeleted(deletedId, false))}>
                    Undo
                  </button>
                }
              >
                The plan is deleted.
              </Notice>
            )}
            {drafting && (
              <Draft
                key={offered.id}
                page={offered}
                onPick={onPick}
                adopt={(ids) => change.mutate(() => adoptDraft(offered.id, ids).then(setChosenId))}
                discard={() => change.mutate(() => setPlanDeleted(offered.id, true))}
              />
            )}
            {!drafting && page && (
              <PlanEditor
                key={page.id}
                page={page}
                metrics={metrics}
                onPick={onPick}
                remove={() =>
                  change.mutate(() => setPlanDeleted(page.id, true), { onSuccess: () => setDeletedId(page.id) })
                }
              />
            )}
            {!drafting && !page && (
              <Empty title="No OKRs yet">
                <p>
                  A draft proposes objectives from the habits that the commits show, and from the code map. Nothing
                  counts until you adopt it.
                </p>
              </Empty>
            )}
          </div>
        )
      }}
    </QueryResult>
  )
}
