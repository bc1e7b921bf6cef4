import { Check } from 'lucide-react'
import { useState, type JSX } from 'react'
import { ChangeLink } from '../commits/ChangeLink'
import { VerdictTag } from '../commits/VerdictTag'
import { count, number } from '../shared/format'
import { keepInView } from '../shared/scrolling'
import { Sentence } from '../shared/Sentence'
import { Problem } from '../shared/States'
import { useCommand, useListCommands } from '../shared/useCommands'
import { useSetHandled } from '../trends/api'
import type { OverviewPage } from './api'

const SHOWN_AT_FIRST = 5

/** The changes that wait for the lead. The keys act on one of them: at first the worst, and then whichever takes its place. */
export function Needs({ page: { needs, handled } }: { page: OverviewPage }): JSX.Element {
  const [position, setPosition] = useState<number>()
  const [all, setAll] = useState(false)
  const marking = useSetHandled()
  const at = Math.min(position ?? 0, needs.length - 1)
  const current = needs[at]?.change
  const names = needs.map(({ change }) => change.target.name)
  useListCommands(names, current?.target.name, (name) => setPosition(names.indexOf(name)))
  useCommand('markHandled', () => {
    if (current) marking.mutate({ row: current, handled: true })
  })
  const shown = all ? needs : needs.slice(0, Math.max(SHOWN_AT_FIRST, at + 1))
  return (
    <section aria-label="What needs you">
      <h2>
        What needs you{' '}
        {needs.length > 0 && (
          <span className="muted small">
            Worst first. <kbd>j</kbd> and <kbd>k</kbd> move, and <kbd>h</kbd> marks one handled.
          </span>
        )}
      </h2>
      <Problem error={marking.error} />
      {marking.isSuccess && marking.variables.handled && (
        <p className="muted small" role="status">
          “{marking.variables.row.subject}” is handled.{' '}
          <button className="link" onClick={() => marking.mutate({ ...marking.variables, handled: false })}>
            Undo
          </button>
        </p>
      )}
      {needs.length === 0 && (
        <p className="muted">Nothing is waiting.{handled > 0 && ` You have handled ${count(handled, 'change')}.`}</p>
      )}
      <ul>
        {shown.map(({ change, reason }, i) => (
          <li
            key={change.target.name}
            className="need"
            aria-current={i === at}
            ref={i === position ? keepInView : undefined}
          >
            <div>
              <ChangeLink row={change} /> <VerdictTag row={change} />
              <p className="muted small">
                <Sentence>{reason}</Sentence>
              </p>
            </div>
            <button
              title="Mark as handled"
              aria-label={`Mark as handled: ${change.subject}`}
              onClick={() => marking.mutate({ row: change, handled: true })}
            >
              <Check />
            </button>
          </li>
        ))}
      </ul>
      {shown.length < needs.length && (
        <button className="link" onClick={() => setAll(true)}>
          Show all {number(needs.length)}
        </button>
      )}
    </section>
  )
}
