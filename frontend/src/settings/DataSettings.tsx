import { useMutation } from '@tanstack/react-query'
import { useState, type JSX } from 'react'
import { Dialog } from '../shared/Dialog'
import { useTask } from '../shared/queries'
import { Notice, Problem } from '../shared/States'
import { backUp, removeRepository, restoreBackup } from './api'

/** Backing up needs a database that opens, and restoring does not. */
export function Backups({ restoreOnly = false }: { restoreOnly?: boolean }): JSX.Element {
  const task = useTask<string>()
  return (
    <>
      <div className="row">
        {!restoreOnly && (
          <button disabled={task.isPending} onClick={() => task.mutate(backUp)}>
            Back up…
          </button>
        )}
        <button disabled={task.isPending} onClick={() => task.mutate(restoreBackup)}>
          Restore a backup…
        </button>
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
