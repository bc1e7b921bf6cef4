import type { JSX } from 'react'
import { Route, Routes } from 'react-router'
import { AgentsScreen } from '../agents/AgentsScreen'
import { CodeMapScreen } from '../codemap/CodeMapScreen'
import { DocumentsScreen } from '../documents/DocumentsScreen'
import { OverviewScreen } from '../overview/OverviewScreen'
import { PeopleScreen } from '../people/PeopleScreen'
import { SettingsScreen } from '../settings/SettingsScreen'
import { Boundary } from '../shared/Boundary'
import { pathOf, type Screen } from '../shared/links'
import { useEntry } from '../shared/navigation'
import { TrackRecordScreen } from '../trackrecord/TrackRecordScreen'
import { TrendsScreen } from '../trends/TrendsScreen'
import type { RepositoryStatus } from './api'

interface ScreensProps {
  status: RepositoryStatus
  onRemoved: () => void
}

/** Shows the screen that the address names. */
export function Screens({ status, onRemoved }: ScreensProps): JSX.Element {
  const { key } = useEntry()
  const screens: Record<Screen, JSX.Element | null> = {
    // Workspace keeps the commits mounted, so that the list keeps its filters and its scroll.
    commits: null,
    overview: <OverviewScreen />,
    codeMap: <CodeMapScreen />,
    people: <PeopleScreen />,
    trends: <TrendsScreen />,
    trackRecord: <TrackRecordScreen />,
    agents: <AgentsScreen />,
    documents: <DocumentsScreen />,
    settings: <SettingsScreen status={status} onRemoved={onRemoved} />,
  }
  return (
    <Boundary what="This screen" resetKey={key}>
      <Routes>
        {Object.entries(screens).map(([screen, element]) => (
          <Route key={screen} path={pathOf(screen as Screen)} element={element} />
        ))}
      </Routes>
    </Boundary>
  )
}
