import './card.css'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState, type JSX } from 'react'
import { backend, type service } from '../api'
import { Empty, Failure, Loading } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { Card } from './Card'

export interface Selection {
  target: service.Target
  /** Uncommitted work changes under its name, so each request for it is a new one. */
  askedAt: number
}

/** A step away from a selection's current card: an earlier evaluation, or a forced new one. */
interface Detour {
  from: Selection
  pastId?: number
  forcedAt?: number
}

interface CardPaneProps {
  selection: Selection | undefined
  openCommit: (hash: string) => void
}

export function CardPane({ selection, openCommit }: CardPaneProps): JSX.Element {
  return (
    <div className="card-pane">
      {selection ? (
        <Selected selection={selection} openCommit={openCommit} />
      ) : (
        <Empty title="No card to show">
          <p>Choose a commit, or review work that has not landed yet.</p>
        </Empty>
      )}
    </div>
  )
}

function Selected({ selection, openCommit }: CardPaneProps & { selection: Selection }): JSX.Element {
  const [detour, setDetour] = useState<Detour>()
  const { pastId, forcedAt }: Partial<Detour> = detour?.from === selection ? detour : {}
  const review = useQuery({
    queryKey: ['review', selection, pastId, forcedAt],
    queryFn: () => (pastId ? backend.PastReview(pastId) : backend.Review(selection.target, forcedAt !== undefined)),
    placeholderData: keepPreviousData,
  })
  // The last card stays for a moment, so that stepping through commits does not flicker.
  const slow = useSettled(review.isPlaceholderData, 150) && review.isPlaceholderData

  if (review.isError) return <Failure title="This could not be reviewed" error={review.error} retry={review.refetch} />
  if (!review.data || slow) return <Loading>The panel is reading the change…</Loading>
  return (
    <Card
      key={review.data.id}
      review={review.data}
      openCommit={openCommit}
      showEvaluation={(id) => setDetour({ from: selection, pastId: id })}
      evaluateAgain={() => setDetour({ from: selection, forcedAt: Date.now() })}
    />
  )
}
