import { useLayoutEffect, useMemo, useRef, useState, type JSX, type ReactNode } from 'react'
import { MemoryRouter, useLocation, useNavigate } from 'react-router'
import { pathOf, withParams, type Link, type Screen } from '../shared/links'
import { LastIndexContext, NavigationContext, type EntryState, type Navigation } from '../shared/navigation'

const FIRST_ENTRY = { pathname: pathOf('overview'), state: { index: 0 } satisfies EntryState }

/** Keeps the history of one open repository. It is in memory, so Back never leads to another repository's card. */
export function Router({ children }: { children: ReactNode }): JSX.Element {
  // Filters are typed straight into the address, and in a transition a field would lose keystrokes.
  return (
    <MemoryRouter initialEntries={[FIRST_ENTRY]} useTransitions={false}>
      <NavigationProvider>{children}</NavigationProvider>
    </MemoryRouter>
  )
}

function NavigationProvider({ children }: { children: ReactNode }): JSX.Element {
  const location = useLocation()
  const navigate = useNavigate()
  const [lastIndex, setLastIndex] = useState(0)
  const latest = useRef({ location, navigate })
  const lastQueries = useRef(new Map<string, string>())
  // A layout effect runs before the screens' own effects, which may navigate.
  useLayoutEffect(() => {
    latest.current = { location, navigate }
    lastQueries.current.set(location.pathname, location.search)
  }, [location, navigate])

  const navigation = useMemo((): Navigation => {
    const lastQuery = (screen: Screen): string => lastQueries.current.get(pathOf(screen)) ?? ''
    const addressOf = ({ screen, params = {} }: Link): string => pathOf(screen) + withParams(lastQuery(screen), params)
    const currentAddress = (): string => latest.current.location.pathname + latest.current.location.search
    const currentState = (): EntryState => latest.current.location.state as EntryState

    const pushEntry = (address: string, state?: Partial<EntryState>): void => {
      const index = currentState().index + 1
      setLastIndex(index)
      void latest.current.navigate(address, { state: { ...state, index } })
    }
    const replaceEntry = (address: string): void => {
      void latest.current.navigate(address, { replace: true, state: { index: currentState().index } })
    }

    return {
      open: (link, state) => {
        const address = addressOf(link)
        const isOnShow = address === currentAddress() && currentState().evaluationId === undefined
        if (!isOnShow) pushEntry(address, state)
        // Asking again for the work on show reads it again, since staged or uncommitted work may have changed.
        else if (link.params) replaceEntry(address)
      },
      replace: (link) => {
        if (pathOf(link.screen) === latest.current.location.pathname) replaceEntry(addressOf(link))
      },
      showCard: (evaluationId) => pushEntry(currentAddress(), { evaluationId }),
      back: () => void latest.current.navigate(-1),
      forward: () => void latest.current.navigate(1),
      lastQuery,
    }
  }, [])

  return (
    <NavigationContext value={navigation}>
      <LastIndexContext value={lastIndex}>{children}</LastIndexContext>
    </NavigationContext>
  )
}
