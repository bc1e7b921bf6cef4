import './okrs.css'
import { Sparkles } from 'lucide-react'
import { useState, type JSX } from 'react'
import { backend, type report, type service } from '../api'
import { useModelChoice } from '../model/queries'
import { Answer } from '../shared/Answer'
import { Empty, Notice, Problem } from '../shared/States'
import { useChange } from '../shared/useErrand'
import { useTally } from '../shared/useTally'
import { Draft } from './Draft'
import { PlanEditor } from './PlanEditor'

interface OKRsProps {
  person: string
  lens: service.Lens
  onPick: (pick: report.Pick) => void
}

/** A person's draft, if there is one, and else one of their plans. */
export function OKRs({ person, lens, onPick }: OKRsProps): JSX.Element {
  const okrs = useTally(['okrs', lens.everywhere, person], () => backend.OKRs(lens, person))
  const { data: model } = useModelChoice()
  const [chosenId, setChosenId] = useState<number>()
  const [deletedId, setDeletedId] = useState<number>()
  const [draftHidden, setDraftHidden] = useState(false)
  const change = useChange()
  const asking = useChange()
  const busy = change.isPending || asking.isPending
  const draft = (useModel: boolean) => (): Promise<void> => {
    setDraftHidden(false)
    return backend.Draft(lens, person, useModel)
  }
  const failure: unknown = change.error ?? asking.error

  return (
    <Answer query={okrs} what="the OKRs">
      {({ plans, draft: offered, metrics }) => {
        const page = plans.find(({ id }) => id === chosenId) ?? plans[0]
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
                      {view.dates}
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
                  change.mutate(() => backend.NewPlan(lens, person).then(setChosenId))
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
                  <button
                    className="link"
                    onClick={() => change.mutate(() => backend.SetPlanDeleted(deletedId, false))}
                  >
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
                adopt={(ids) => change.mutate(() => backend.Adopt(offered.id, ids).then(setChosenId))}
                discard={() => change.mutate(() => backend.SetPlanDeleted(offered.id, true))}
              />
            )}
            {!drafting && page && (
              <PlanEditor
                key={page.id}
                page={page}
                metrics={metrics}
                onPick={onPick}
                remove={() =>
                  change.mutate(() => backend.SetPlanDeleted(page.id, true), { onSuccess: () => setDeletedId(page.id) })
                }
              />
            )}
            {!drafting && !page && (
              <Empty title="No OKRs yet">
                <p>A draft proposes objectives from this person’s patterns. Nothing counts until you adopt it.</p>
              </Empty>
            )}
          </div>
        )
      }}
    </Answer>
  )
}
