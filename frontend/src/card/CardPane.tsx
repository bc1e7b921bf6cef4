import './card.css'
import { useState, type JSX } from 'react'
import type { ModelRun } from '../model/api'
import { ModelBar } from '../model/ModelBar'
import { Boundary } from '../shared/Boundary'
import { linkTo } from '../shared/links'
import { useEntry, useNavigation } from '../shared/navigation'
import { Remedies } from '../shared/Remedies'
import { Empty, Failure, Loading } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { pickReport, useReview, useStamp, type ReviewTarget } from './api'
import { Card } from './Card'

/** Shows an earlier evaluation, forces a new one or adds reports, until the user goes anywhere else or the work changes. */
interface Override {
  requestId: string | undefined
  pastId?: number
  forcedAt?: number
  reports?: string[]
}

interface CardPaneProps {
  target: ReviewTarget | undefined
  run: ModelRun
}

export function CardPane({ target, run }: CardPaneProps): JSX.Element {
  const { key } = useEntry()
  return (
    <div className="card-pane">
      {target ? (
        <Boundary what="This card" resetKey={key}>
          <TargetCard target={target} run={run} />
        </Boundary>
      ) : (
        <Empty title="No card to show">
          <p>Choose a commit, or review work that has not landed yet.</p>
        </Empty>
      )}
    </div>
  )
}

function TargetCard({ target, run }: CardPaneProps & { target: ReviewTarget }): JSX.Element {
  const { open, back } = useNavigation()
  const { key: entryKey, fromCard } = useEntry()
  const stamp = useStamp(target)
  const requestId = stamp === undefined ? undefined : entryKey + stamp
  const [override, setOverride] = useState<Override>()
  // Otherwise Back would bring it back, and force one more evaluation.
  if (override && override.requestId !== requestId) setOverride(undefined)
  const { pastId, forcedAt, reports = [] }: Partial<Override> = override ?? {}
  const review = useReview({ target, requestId, pastId, forcedAt, reports }, run.running)
  // The last card stays for a moment, so that stepping through commits does not flicker.
  const slow = useSettled(review.isPlaceholderData, 150) && review.isPlaceholderData
  const showEvaluation = (id: number): void => setOverride({ requestId, pastId: id, reports })
  const evaluateAgain = (): void => setOverride({ requestId, forcedAt: Date.now(), reports })
  const addReport = async (): Promise<void> => {
    const path = await pickReport()
    if (path) setOverride({ requestId, reports: [...reports, path] })
  }

  if (review.isError) {
    return (
      <Remedies evaluateAgain={evaluateAgain}>
        <Failure title="This could not be reviewed" error={review.error} retry={review.refetch}>
          {reports.length > 0 && (
            <button onClick={() => setOverride({ requestId, reports: reports.slice(0, -1) })}>
              Leave that report out
            </button>
          )}
        </Failure>
      </Remedies>
    )
  }
  if (!review.data || slow) return <Loading>The panel is reading the change…</Loading>
  return (
    <Card
      review={review.data}
      openCommit={(hash) => open(linkTo.commit(hash), { fromCard: true })}
      goBack={fromCard ? back : undefined}
      showEvaluation={showEvaluation}
      modelBar={
        <ModelBar key={requestId} target={target} review={review.data} run={run} showEvaluation={showEvaluation} />
      }
      evaluateAgain={evaluateAgain}
      addReport={() => void addReport()}
    />
  )
}
