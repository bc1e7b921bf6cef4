import { useMutation } from '@tanstack/react-query'
import type { JSX } from 'react'
import { backend, messageOf, type service } from '../api'
import { number } from '../shared/format'
import { Notice } from '../shared/States'
import { refreshAgents } from './queries'

/** The background work, while there is any. */
export function Tending({ tending }: { tending: service.Tending }): JSX.Element | null {
  const { stage, done, total, paused, problem } = tending
  const pausing = useMutation({ mutationFn: backend.PauseTending, onSettled: refreshAgents })
  if (!stage && !paused) return problem ? <Notice tone="fair">{messageOf(problem)}</Notice> : null
  return (
    <div className="row tending" role="status">
      <span>{paused ? 'Reading and embedding are paused.' : `${stage}: ${number(done)} of ${number(total)}`}</span>
      {!paused && <progress aria-label={stage} value={done} max={total} />}
      <button className="link" onClick={() => pausing.mutate(!paused)}>
        {paused ? 'Resume' : 'Pause'}
      </button>
    </div>
  )
}
