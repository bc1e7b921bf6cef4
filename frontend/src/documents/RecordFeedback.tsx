import { useMutation } from '@tanstack/react-query'
import { Plus } from 'lucide-react'
import { useId, useState, type InputHTMLAttributes, type JSX } from 'react'
import { Dialog, startHere } from '../shared/Dialog'
import { Problem } from '../shared/States'
import { recordFeedback, refreshUsage, type Assessment, type Feedback } from './api'

interface Suggestions {
  documents: Assessment[]
  strategies: string[]
}

export function RecordFeedback(suggestions: Suggestions): JSX.Element {
  const [open, setOpen] = useState(false)
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <Plus />
        Record feedback…
      </button>
      {open && <RoundDialog {...suggestions} onClose={() => setOpen(false)} />}
    </>
  )
}

const SCORE = { type: 'number', min: 0, max: 100, step: 'any', required: true }

function RoundDialog({ documents, strategies, onClose }: Suggestions & { onClose: () => void }): JSX.Element {
  const id = useId()
  const [round, setRound] = useState({ path: '', before: '', after: '', agent: '', strategy: '', category: '' })
  const detected = documents.find(({ path }) => path === round.path.trim())?.type ?? ''
  const recording = useMutation({
    mutationFn: () =>
      recordFeedback({
        artifactPath: round.path.trim(),
        scoreBefore: Number(round.before),
        scoreAfter: Number(round.after),
        agent: round.agent.trim(),
        strategy: round.strategy.trim(),
        category: round.category.trim() || detected,
      } as Feedback),
    onSuccess: () => {
      onClose()
      return refreshUsage()
    },
  })
  const field = (label: string, name: keyof typeof round, more: InputHTMLAttributes<HTMLInputElement>): JSX.Element => (
    <label className="field">
      {label}
      <input
        {...more}
        value={round[name]}
        spellCheck={false}
        onChange={(event) => setRound({ ...round, [name]: event.target.value })}
      />
    </label>
  )
  const choices = (name: string, items: string[]): JSX.Element => (
    <datalist id={id + name}>
      {items.map((item) => (
        <option key={item} value={item} />
      ))}
    </datalist>
  )
  return (
    <Dialog label="Record feedback" onClose={onClose} onSubmit={() => recording.mutate()}>
      <h2 ref={startHere}>Record feedback</h2>
      <p className="muted">For a round that you scored yourself, from 0 to 100.</p>
      <div className="fields">
        {field('Document', 'path', { required: true, list: `${id}paths` })}
        {field('Type', 'category', { placeholder: detected || 'Optional' })}
        {field('Score before', 'before', SCORE)}
        {field('Score after', 'after', SCORE)}
        {field('Agent', 'agent', { placeholder: 'Who was given it' })}
        {field('Strategy', 'strategy', { placeholder: 'Its kind, for A/B tests', list: `${id}strategies` })}
      </div>
      {choices(
        'paths',
        documents.map(({ path }) => path),
      )}
      {choices('strategies', strategies)}
      <Problem error={recording.error} />
      <footer>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button className="primary" disabled={recording.isPending}>
          Record
        </button>
      </footer>
    </Dialog>
  )
}
