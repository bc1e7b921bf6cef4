import './model.css'
import { LoaderCircle, Sparkles } from 'lucide-react'
import { useState, type JSX } from 'react'
import type { Review, ReviewTarget } from '../card/api'
import { Turn } from '../card/Timeline'
import { Problem } from '../shared/States'
import { cancelModel, useAskModel, useModelChoice, type ModelRun } from './api'
import { DepthSelect } from './DepthSelect'

interface ModelBarProps {
  target: ReviewTarget
  review: Review
  run: ModelRun
  showEvaluation: (id: number) => void
}

/** Offers a model's review of the work on show, and shows the answers as they come. */
export function ModelBar({ target, review, run, showEvaluation }: ModelBarProps): JSX.Element | null {
  const { data: choice } = useModelChoice()
  const [depth, setDepth] = useState('normal')
  const { card } = review.view
  const again = card.engine === choice?.engine && card.status === 'evaluated'
  const asking = useAskModel()
  // A callback given here is dropped with this bar, so the card never appears under other work.
  const ask = (): void => asking.mutate({ target, depth, again }, { onSuccess: (id) => id > 0 && showEvaluation(id) })
  if (!choice?.engine || card.status === 'skipped') return null

  const onThis = run.running && run.target.origin === target.origin && run.target.name === target.name
  if (asking.isPending || onThis) {
    return (
      <section className="model-bar" aria-label="The model’s review, under way">
        <div role="status">
          <LoaderCircle className="spin" />
          <span className="clip">{choice.engine} is reviewing…</span>
          <button onClick={() => void cancelModel()}>Cancel</button>
        </div>
        <ol>
          {(onThis ? (run.turns ?? []) : []).map(({ round, turn }) => (
            <Turn
              key={`${round} ${turn.role}`}
              turn={{ ...turn, reviewer: `${turn.reviewer}, round ${round}` }}
              findings={[]}
            />
          ))}
        </ol>
      </section>
    )
  }
  return (
    <div className="model-bar">
      <div>
        <Sparkles />
        <span className="clip muted" title={choice.disclosure}>
          {choice.engine}
        </span>
        <DepthSelect value={depth} onChange={setDepth} />
        <button disabled={run.running} title={choice.disclosure} onClick={ask}>
          {again ? 'Ask again' : 'Ask the model'}
        </button>
      </div>
      <Problem error={asking.error} />
    </div>
  )
}
