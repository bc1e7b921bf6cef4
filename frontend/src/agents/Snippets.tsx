import type { JSX } from 'react'
import { dateAndTime } from '../shared/format'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { reveal } from '../shared/scrolling'
import type { Snippet } from './api'

const TONES: Record<string, string> = { error: 'tone-poor', recovery: 'tone-good' }
const clock = new Intl.DateTimeFormat('en', { timeStyle: 'medium', hourCycle: 'h23' })

interface SnippetsProps {
  snippets: Snippet[]
  current?: string | undefined
  /** They come from several runs, so each leads to its own. */
  mixed?: boolean
}

export function Snippets({ snippets, current, mixed }: SnippetsProps): JSX.Element {
  const { open } = useNavigation()
  return (
    <ol className="snippets">
      {snippets.map(({ id, agentId, agentType, snippetType, snippet, outcome, timestamp, lineNumber }) => (
        <li key={id} className={snippetType} aria-current={id === current} ref={id === current ? reveal : undefined}>
          <span className={`tag ${TONES[snippetType] ?? ''}`}>{snippetType.replace('_', ' ')}</span>
          <p>
            {snippet} {outcome === 'unanswered' && <span className="tag">no result</span>}
          </p>
          {mixed ? (
            <button className="link small" title={agentId} onClick={() => open(linkTo.run(agentId, id))}>
              {agentType}, {dateAndTime(timestamp)}
            </button>
          ) : (
            <span className="muted small">
              {clock.format(new Date(timestamp))} · line {lineNumber}
            </span>
          )}
        </li>
      ))}
    </ol>
  )
}
