import { useState, type JSX } from 'react'
import { Boundary } from '../shared/Boundary'
import { Dialog } from '../shared/Dialog'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { Failure, Loading } from '../shared/States'
import { useStoredReview } from './api'
import { Card } from './Card'

/** A stored card over another screen. It is a step of the history, so closing it is going back. */
export function CardDialog({ evaluationId }: { evaluationId: number }): JSX.Element {
  const { open, back } = useNavigation()
  const [id, setId] = useState(evaluationId)
  const review = useStoredReview(id)
  return (
    <Dialog label="A commit’s card" className="card-dialog" onClose={back}>
      <div className="card-pane">
        {review.isError && <Failure title="This card could not be read" error={review.error} retry={review.refetch} />}
        {review.isPending && <Loading>Reading the card…</Loading>}
        {review.data && (
          <Boundary what="This card">
            <Card review={review.data} openCommit={(hash) => open(linkTo.commit(hash))} showEvaluation={setId}>
              <button className="quiet" onClick={back}>
                Close
              </button>
            </Card>
          </Boundary>
        )}
      </div>
    </Dialog>
  )
}
