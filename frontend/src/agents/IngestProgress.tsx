import type { JSX } from 'react'
import { errorMessage } from '../shared/errors'
import { number } from '../shared/format'
import { Notice } from '../shared/States'
import { usePauseIngest, type IngestStatus } from './api'

/** The background work, while there is any. */
export function IngestProgress({ watcher }: { watcher: IngestStatus }): JSX.Element | null {
  const { stage, done, total, paused, problem } = watcher
  const pausing = usePauseIngest()
  if (!stage && !paused) return problem ? <Notice tone="fair">{errorMessage(problem)}</Notice> : null
  return (
    <div className="row ingest-progress" role="status">
      <span>{paused ? 'Reading and embedding are paused.' : `${stage}: ${number(done)} of ${number(total)}`}</span>
      {!paused && <progress aria-label={stage} value={done} max={total} />}
      <button className="link" onClick={() => pausing.mutate(!paused)}>
        {paused ? 'Resume' : 'Pause'}
      </button>
    </div>
  )
}
