import './card.css'
import { useState, type JSX } from 'react'
import type { ModelRun } from '../model/api'
import { ModelBar } from '../model/ModelBar'
import { Empty, Failure, Loading } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { useReview, type ReviewTarget } from './api'
import { Card } from './Card'

export interface Selection {
  target: ReviewTarget
  /** Uncommitted work changes under its name, so each request for it is a new one. */
  askedAt: number
  /** The card whose link led here. */
  previous?: Selection
}

/** A step away from a selection's current card: an earlier evaluation, or a forced new one. */
interface Detour {
  from: Selection
  pastId?: number
  forcedAt?: number
}

interface CardPaneProps {
  selection: Selection | undefined
  run: ModelRun
  select: (selection: Selection) => void
}

export function CardPane({ selection, run, select }: CardPaneProps): JSX.Element {
  return (
    <div className="card-pane">
      {selection ? (
        <Selected selection={selection} run={run} select={select} />
      ) : (
        <Empty title="No card to show">
          <p>Choose a commit, or review work that has not landed yet.</p>
        </Empty>
      )}
    </div>
  )
}

function Selected({ selection, run, select }: CardPaneProps & { selection: Selection }): JSX.Element {
  const [detour, setDetour] = useState<Detour>()
  const { pastId, forcedAt }: Partial<Detour> = detour?.from === selection ? detour : {}
  const review = useReview({ target: selection.target, askedAt: selection.askedAt, pastId, forcedAt }, run.running)
  // The last card stays for a moment, so that stepping through commits does not flicker.
  const slow = useSettled(review.isPlaceholderData, 150) && review.isPlaceholderData

  if (review.isError) return <Failure title="This could not be reviewed" error={review.error} retry={review.refetch} />
  if (!review.data || slow) return <Loading>The panel is reading the change…</Loading>
  const { previous } = selection
  const showEvaluation = (id: number): void => setDetour({ from: selection, pastId: id })
  return (
    <Card
      review={review.data}
      openCommit={(name) => select({ target: { origin: 'commit', name }, askedAt: 0, previous: selection })}
      goBack={previous && (() => select(previous))}
      showEvaluation={showEvaluation}
      modelBar={<ModelBar target={selection.target} review={review.data} run={run} showEvaluation={showEvaluation} />}
      evaluateAgain={() => setDetour({ from: selection, forcedAt: Date.now() })}
    />
  )
}
