import { useState, type JSX } from 'react'
import { Dialog } from '../shared/Dialog'
import { Failure, Loading } from '../shared/States'
import { useStoredReview } from './api'
import { Card } from './Card'

interface PeekDialogProps {
  evaluationId: number
  openCommit: (hash: string) => void
  onClose: () => void
}

export function PeekDialog({ evaluationId, openCommit, onClose }: PeekDialogProps): JSX.Element {
  const [id, setId] = useState(evaluationId)
  const review = useStoredReview(id)
  return (
    <Dialog label="A commit’s card" className="peek" onClose={onClose}>
      <div className="card-pane">
        {review.isError && <Failure title="This card could not be read" error={review.error} retry={review.refetch} />}
        {review.isPending && <Loading>Reading the card…</Loading>}
        {review.data && (
          <Card review={review.data} openCommit={openCommit} showEvaluation={setId}>
            <button className="quiet" onClick={onClose}>
              Close
            </button>
          </Card>
        )}
      </div>
    </Dialog>
  )
}
