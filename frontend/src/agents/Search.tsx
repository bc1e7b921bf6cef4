import type { JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { Empty, Notice } from '../shared/States'
import { useRunSearch, type RunScope } from './api'
import { Patterns } from './Failures'
import { Snippets } from './Snippets'

const MOST_PATTERNS = 3

export function Search({ text, scope }: { text: string; scope: RunScope }): JSX.Element {
  const found = useRunSearch(scope, text)
  return (
    <QueryResult query={found} what="the matches">
      {({ transcripts, failures, semantic, warning }) => (
        <div className="page" role="region" aria-label="Matches">
          {warning && <Notice tone="fair">{warning}</Notice>}
          {transcripts.length + failures.length === 0 && (
            <Empty title="Nothing matches">
              {!semantic && <p>Only words were searched. Settings can switch on a search by meaning.</p>}
            </Empty>
          )}
          {failures.length > 0 && (
            <>
              <h2>Failure patterns</h2>
              <Patterns patterns={failures.slice(0, MOST_PATTERNS)} />
            </>
          )}
          {transcripts.length > 0 && (
            <>
              <h2>
                Steps <span className="muted">by {semantic ? 'words and meaning' : 'words'}, the best first</span>
              </h2>
              <Snippets snippets={transcripts} mixed />
            </>
          )}
        </div>
      )}
    </QueryResult>
  )
}
