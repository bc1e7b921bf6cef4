import type { JSX } from 'react'
import { useNavigation } from '../shared/navigation'
import type { CommitSummary } from './api'

/** A change's subject within a line of text. It opens the card over the screen. */
export function ChangeLink({ row, nameless = false }: { row: CommitSummary; nameless?: boolean }): JSX.Element {
  const { showCard } = useNavigation()
  const byline = [!nameless && row.author, row.repository].filter(Boolean).join(', in ')
  return (
    <>
      <button className="link change" onClick={() => showCard(row.evaluationId)}>
        {row.subject || '(no message)'}
      </button>
      {byline && <span className="muted small"> {byline}</span>}
    </>
  )
}
