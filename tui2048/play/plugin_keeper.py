"""Managing plugins from inside a game. `Session.reload_plugins` makes each change count."""

from tui2048.play.session import Session
from tui2048.plugin.catalog import Plugin
from tui2048.plugin.manage.installed import remove, switch
from tui2048.plugin.manage.job import Job, Verb
from tui2048.plugin.sources import find_sources
from tui2048.storage.files import naming
from tui2048.storage.settings import Settings, load_settings


class PluginKeeper:
    def __init__(self, session: Session) -> None:
        self._session, self._paths = session, session.paths

    def plugins(self) -> list[Plugin]:
        """Under --no-plugins they are listed too, so that one that is in the way can be removed."""
        if self._session.loads_plugins:
            return self._session.catalog.plugins
        disabled = self._disabled()
        return [Plugin(source, source.name not in disabled) for source in find_sources(self._paths)]

    def start(self, verb: Verb, subject: str) -> Job:
        return Job(verb, subject, self._paths, self._disabled())

    def switch(self, plugin: Plugin) -> None:
        switch(plugin.source.name, self._paths, self._disabled(), enabled=not plugin.enabled)

    def remove(self, plugin: Plugin) -> None:
        """A choice of something that it provided goes too, or every start would ask after it."""
        with naming(plugin.source.name):
            remove(str(plugin.source.path), self._paths, self._disabled())
        preferences = self._session.preferences
        for kind in ("theme", "variant", "engine"):
            if (kind, getattr(preferences.settings, kind)) in plugin.provides:
                preferences.remember(**{kind: getattr(Settings, kind)})

    def _disabled(self) -> tuple[str, ...]:
        """From the file, which another terminal may have changed."""
        return load_settings(self._paths.settings)[0].disabled_plugins
