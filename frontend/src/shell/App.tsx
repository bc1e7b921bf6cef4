import './shell.css'
import { useEffect, useState, type JSX } from 'react'
import { errorMessage } from '../shared/format'
import { Welcome } from '../welcome/Welcome'
import { useOpenRepository, useStartFolder, type RepositoryStatus } from './api'
import { Router } from './Router'
import { Workspace } from './Workspace'

/** Shows the welcome screen until a repository is open, and then that repository. */
export function App(): JSX.Element {
  const [opened, setOpened] = useState<RepositoryStatus>()
  const opening = useOpenRepository(setOpened)
  const open = opening.mutate
  const { data: startFolder } = useStartFolder()
  useEffect(() => {
    if (startFolder) open(startFolder)
  }, [startFolder, open])

  const problem = opening.isError ? errorMessage(opening.error) : undefined
  return opened ? (
    <Router key={opened.path}>
      <Workspace
        initial={opened}
        open={open}
        openProblem={problem}
        dismissProblem={opening.reset}
        onRemoved={() => setOpened(undefined)}
      />
    </Router>
  ) : (
    <Welcome open={open} problem={problem} />
  )
}
