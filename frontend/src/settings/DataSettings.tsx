import { useMutation } from '@tanstack/react-query'
import { useState, type JSX } from 'react'
import { Dialog } from '../shared/Dialog'
import { useTask } from '../shared/queries'
import { RemedyButton } from '../shared/Remedies'
import { Notice, Problem } from '../shared/States'
import { backUp, removeRepository } from './api'

export function Backups(): JSX.Element {
  const task = useTask<string>()
  return (
    <>
      <div className="row">
        <button disabled={task.isPending} onClick={() => task.mutate(backUp)}>
          Back up…
        </button>
        <RemedyButton remedy="restore" />
        <span className="muted small">A restore takes effect at once. What it replaces is kept.</span>
      </div>
      {task.data && <Notice>{task.data}</Notice>}
      <Problem error={task.error} />
    </>
  )
}

interface RemoveDialogProps {
  repository: { id: string; name: string }
  onRemoved: () => void
  onClose: () => void
}

export function RemoveDialog({ repository: { id, name }, onRemoved, onClose }: RemoveDialogProps): JSX.Element {
  const removing = useMutation({ mutationFn: () => removeRepository(id), onSuccess: onRemoved })
  return (
    <Dialog label="Remove a repository" onClose={onClose}>
      <h2 className="clip">Remove {name} from Quorum?</h2>
      <p>
        This deletes its cards, marks, plans and settings, and the agents’ runs in its folder. It cannot be undone
        without a backup. The repository’s own files stay as they are.
      </p>
      <Problem error={removing.error} />
      <footer>
        <button onClick={onClose}>Cancel</button>
        <button className="primary danger" disabled={removing.isPending} onClick={() => removing.mutate()}>
          {removing.isPending ? 'Deleting…' : 'Delete all of it'}
        </button>
      </footer>
    </Dialog>
  )
}

export function Removal(props: Omit<RemoveDialogProps, 'onClose'>): JSX.Element {
  const [asking, setAsking] = useState(false)
  return (
    <div className="row">
      <button onClick={() => setAsking(true)}>Remove {props.repository.name} from Quorum…</button>
      {asking && <RemoveDialog {...props} onClose={() => setAsking(false)} />}
    </div>
  )
}
