import './model.css'
import { useMutation } from '@tanstack/react-query'
import { LoaderCircle, Sparkles } from 'lucide-react'
import { useState, type JSX } from 'react'
import { backend, refreshLive, type service } from '../api'
import { Turn } from '../card/Timeline'
import { Problem } from '../shared/States'
import { DepthSelect } from './DepthSelect'
import { useModelChoice } from './queries'

interface ModelBarProps {
  target: service.Target
  review: service.Review
  run: service.ModelRun
  showEvaluation: (id: number) => void
}

/** Offers a model's review of the work on show, and shows the answers as they come. */
export function ModelBar({ target, review, run, showEvaluation }: ModelBarProps): JSX.Element | null {
  const { data: choice } = useModelChoice()
  const [depth, setDepth] = useState('normal')
  const { card } = review.view
  const again = card.engine === choice?.engine && card.status === 'evaluated'
  const asking = useMutation({
    mutationFn: () => backend.AskModel(target, depth, again),
    onSuccess: (id) => {
      if (id) showEvaluation(id)
    },
    onSettled: refreshLive,
  })
  if (!choice?.engine || card.status === 'skipped') return null

  const onThis = run.running && run.target.origin === target.origin && run.target.name === target.name
  if (asking.isPending || onThis) {
    return (
      <section className="model-bar" aria-label="The model’s review, under way">
        <div role="status">
          <LoaderCircle className="spin" />
          <span className="clip">{choice.engine} is reviewing…</span>
          <button onClick={() => void backend.CancelModel()}>Cancel</button>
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
        <button disabled={run.running} title={choice.disclosure} onClick={() => asking.mutate()}>
          {again ? 'Ask again' : 'Ask the model'}
        </button>
      </div>
      <Problem error={asking.error} />
    </div>
  )
}
