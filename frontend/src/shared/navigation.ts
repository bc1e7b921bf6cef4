import { createContext, useContext, useMemo } from 'react'
import { useLocation } from 'react-router'
import { pathOf, readParams, type Link, type Params, type Screen } from './links'

/** What an entry of the history holds beside its address. */
export interface EntryState {
  /** How many entries lie before it. */
  index: number
  /** A stored card that is open in a dialog over the screen. */
  evaluationId?: number
  /** A link in another card led here. */
  fromCard?: boolean
}

export interface Navigation {
  /** Follows a link, as a step that Back undoes. */
  open: (link: Link, state?: Pick<EntryState, 'fromCard'>) => void
  /** Changes the parameters of the screen on show, and adds no step. A link to another screen is ignored. */
  replace: (link: Link) => void
  /** Opens a stored card over the screen on show. Back closes it. */
  showCard: (evaluationId: number) => void
  back: () => void
  forward: () => void
  /** The query string that a screen had when it was last shown. */
  lastQuery: (screen: Screen) => string
}

export const NavigationContext = createContext<Navigation | undefined>(undefined)

/** The index of the history's last entry. */
export const LastIndexContext = createContext(0)

/** The result never changes, so a component that only links is not rendered again on each step. */
export function useNavigation(): Navigation {
  const navigation = useContext(NavigationContext)
  if (!navigation) throw new Error('useNavigation needs a Router above it')
  return navigation
}

interface Entry extends EntryState {
  screen: Screen
  /** Differs for every step, even one to the same address. */
  key: string
  canGoBack: boolean
  canGoForward: boolean
}

/** The entry of the history that is on show. */
export function useEntry(): Entry {
  const location = useLocation()
  const lastIndex = useContext(LastIndexContext)
  const state = location.state as EntryState
  return {
    ...state,
    screen: location.pathname.slice(1) as Screen,
    key: location.key,
    canGoBack: state.index > 0,
    canGoForward: state.index < lastIndex,
  }
}

interface ScreenParams<T> {
  params: T
  /** For choosing something, such as a person or a tab: a step that Back undoes. */
  open: (changed: Partial<T>) => void
  /** For filters and for stepping through a list, which would flood the history. */
  replace: (changed: Partial<T>) => void
}

/** A screen's state, kept in its address. `defaults` must be a constant. */
export function useScreenParams<T extends object>(screen: Screen, defaults: T): ScreenParams<T> {
  const navigation = useNavigation()
  const location = useLocation()
  const query = location.pathname === pathOf(screen) ? location.search : navigation.lastQuery(screen)
  const params = useMemo(() => readParams(query, defaults), [query, defaults])
  return {
    params,
    open: (changed) => {
      const isNew = Object.entries(changed).some(([name, value]) => params[name as keyof T] !== value)
      if (isNew) navigation.open({ screen, params: changed as Params })
    },
    replace: (changed) => navigation.replace({ screen, params: changed as Params }),
  }
}
