import './shell.css'
import { useEffect, useState, type JSX } from 'react'
import { useResetSettings, useRestoreBackup } from '../settings/api'
import { Remedies } from '../shared/Remedies'
import { Notice, Problem } from '../shared/States'
import { Welcome } from '../welcome/Welcome'
import { useOpenRepository, useStartFolder, useWaitNotice, type RepositoryStatus } from './api'
import { Router } from './Router'
import { Workspace } from './Workspace'

/** Shows the welcome screen until a repository is open, and then that repository. */
export function App(): JSX.Element {
  const [opened, setOpened] = useState<RepositoryStatus>()
  const [restored, setRestored] = useState<string>()
  const opening = useOpenRepository((status) => {
    setOpened(status)
    setRestored(undefined)
  })
  const restoring = useRestoreBackup((message) => {
    setOpened(undefined)
    setRestored(message)
    opening.reset()
  })
  const resetting = useResetSettings(opening.reset)
  const waitNotice = useWaitNotice()
  const open = opening.mutate
  const { data: startFolder } = useStartFolder()
  useEffect(() => {
    if (startFolder) open(startFolder)
  }, [startFolder, open])

  const notices = (
    <>
      {waitNotice && <Notice tone="fair">{`Quorum is ${waitNotice}.`}</Notice>}
      {restored && <Notice>{restored}</Notice>}
      <Problem error={opening.error} dismiss={opening.reset} />
      <Problem error={restoring.error} dismiss={restoring.reset} />
      <Problem error={resetting.error} dismiss={resetting.reset} />
    </>
  )
  return (
    <Remedies restore={() => restoring.mutate()} resetSettings={() => resetting.mutate()}>
      {opened ? (
        <Router key={opened.path}>
          <Workspace initial={opened} open={open} notices={notices} onRemoved={() => setOpened(undefined)} />
        </Router>
      ) : (
        <Welcome open={open} notices={notices} openFailed={opening.isError} />
      )}
    </Remedies>
  )
}
