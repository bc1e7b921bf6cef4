import { ThumbsDown, ThumbsUp } from 'lucide-react'
import { useRef, useState, type JSX } from 'react'
import { useAggregateTask } from '../shared/queries'
import { Sentence } from '../shared/Sentence'
import { Problem } from '../shared/States'
import { markFinding, type Finding } from './api'

interface MarksProps {
  evaluationId: number
  finding: Finding
  /** Is given the card as it stands after a mark. */
  show: (evaluationId: number) => void
}

/** Lets the user say that a finding is useful or wrong, and take that back. */
export function Marks({ evaluationId, finding: { id, mark }, show }: MarksProps): JSX.Element {
  const [asking, setAsking] = useState<'useful' | 'wrong'>()
  const [reason, setReason] = useState('')
  const change = useAggregateTask()
  const host = useRef<HTMLDivElement>(null)
  // Each step replaces the control that had the focus.
  const stopAsking = (): void => {
    host.current?.focus({ preventScroll: true })
    setAsking(undefined)
    setReason('')
  }
  const save = (judgement: string): void =>
    change.mutate(async () => {
      show(await markFinding(evaluationId, id, judgement, reason))
      stopAsking()
    })

  const controls = (): JSX.Element => {
    if (mark) {
      return (
        <p className="muted small">
          {mark.constraint ? 'By an approved constraint' : `Marked ${mark.judgement}`}
          {mark.reason && ': '}
          {mark.constraint ? <Sentence>{mark.reason}</Sentence> : mark.reason}
          {' · '}
          <button className="link" disabled={change.isPending} onClick={() => save(mark.constraint ? 'useful' : '')}>
            {mark.constraint ? 'Count it here' : 'Undo'}
          </button>
        </p>
      )
    }
    if (asking) {
      return (
        <form
          className="marks"
          onSubmit={(event) => {
            event.preventDefault()
            save(asking)
          }}
        >
          <input
            autoFocus
            aria-label={`Why it is ${asking}`}
            placeholder={`Why is it ${asking}? (optional)`}
            value={reason}
            onChange={(event) => setReason(event.target.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Escape') return
              // Otherwise it would also close the dialog that the card may be in.
              event.preventDefault()
              stopAsking()
            }}
          />
          <button className="primary" disabled={change.isPending}>
            Mark as {asking}
          </button>
          <button type="button" onClick={stopAsking}>
            Cancel
          </button>
        </form>
      )
    }
    return (
      <div className="marks">
        <button className="quiet small" onClick={() => setAsking('useful')}>
          <ThumbsUp /> Useful
        </button>
        <button className="quiet small" onClick={() => setAsking('wrong')}>
          <ThumbsDown /> Wrong
        </button>
      </div>
    )
  }
  return (
    <div ref={host} className="marking" tabIndex={-1}>
      {controls()}
      <Problem error={change.error} />
    </div>
  )
}
