import './shell.css'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useEffect, useState, type JSX } from 'react'
import { backend, messageOf, queries, type service } from '../api'
import { Welcome } from '../welcome/Welcome'
import { Workspace } from './Workspace'

/** Shows the welcome screen until a repository is open, and then that repository. */
export function App(): JSX.Element {
  const [opened, setOpened] = useState<service.Status>()
  const opening = useMutation({
    mutationFn: async (folder: string | undefined) => {
      const chosen = folder ?? (await backend.PickFolder())
      if (chosen) setOpened(await backend.Open(chosen))
      await queries.invalidateQueries({ queryKey: ['recent'] })
    },
  })
  const open = opening.mutate
  const { data: startFolder } = useQuery({ queryKey: ['start'], queryFn: backend.StartFolder })
  useEffect(() => {
    if (startFolder) open(startFolder)
  }, [startFolder, open])

  const problem = opening.isError ? messageOf(opening.error) : undefined
  return opened ? (
    <Workspace
      key={opened.path}
      initial={opened}
      open={open}
      openProblem={problem}
      dismissProblem={opening.reset}
      onRemoved={() => setOpened(undefined)}
    />
  ) : (
    <Welcome open={open} problem={problem} />
  )
}
