"""A data folder: its tables, and the tokens that open them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from tablee.dice import Draw, system_dice
from tablee.engine.documents import GM, Document, SeatId
from tablee.engine.fields import read
from tablee.engine.game import Game
from tablee.engine.model import Reference
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.errors import BadInput, NotFound, Unauthorized
from tablee.locales import Language, msg, translate
from tablee.names import fold, matching
from tablee.store.links import new_invite
from tablee.store.location import Location
from tablee.store.records import Campaign, Credential, Records
from tablee.table.acting.running import perform
from tablee.table.files.picture_store import keep_all
from tablee.table.keeper import Keeper, Naming, table_named
from tablee.table.seats.arrivals import knock_as_newcomer, knock_for_seat, seat_player
from tablee.table.seats.host_access import HostAccess
from tablee.table.seats.permissions import look_up
from tablee.table.seats.tokens import Links, hashed, invite_path, issue, links_to, new_token
from tablee.table.seats.view_as import ONLOOKER, Pass, may_look, new_code
from tablee.table.session import Session
from tablee.table.state.deputies import Deputy, deputy_in, rights_of
from tablee.table.state.documents import Knock, Scene, Seat, seats_in
from tablee.table.state.games import GAMES
from tablee.table.state.ledger import Ledger, new_id, now
from tablee.table.views.sight import Sight

__all__ = ["Host", "Links", "Location", "game_named", "invite_path"]

SHORTEST_JOIN_KEY = 16
"""A join's key stands for its token, so a short one could be guessed."""


def game_named(typed: str) -> Game:
    for game in GAMES.values():
        if fold(typed) in (game.key, fold(translate(game.title, "fr"))):
            return game
    raise BadInput("table.error.unknown_game", name=typed[:40], known=tuple(GAMES))


class Host:
    def __init__(self, location: Location | Path, *, draw: Draw = system_dice) -> None:
        self.location = Location(location) if isinstance(location, Path) else location
        self.database = self.location.open()
        self.keeper = Keeper(self.database)
        self.access = HostAccess(self.database)
        self._draw = draw

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    def tables(self) -> list[Campaign]:
        with self.database.read() as records:
            return records.campaigns()

    def table(self, typed: str) -> Campaign:
        """By id or name."""
        with self.database.read() as records:
            by_id = records.campaigns(id=typed) if typed.isascii() and typed.isalnum() else []
            return table_named(typed, by_id or records.campaigns())

    def latest(self, tables: Collection[str]) -> dict[str, int]:
        """Each table's newest entry, whichever process wrote it."""
        with self.database.read() as records:
            return records.latest(tables)

    def create(
        self,
        name: str,
        game: Game,
        settings: Mapping[str, Any] | None = None,
        *,
        demo: Language | None = None,
        request: str | None = None,
    ) -> Links:
        """The same `request` makes only one table."""
        name = read(Naming, {"name": name}).name
        chosen = read(game.settings, {**(settings or {}), "id": "settings"})
        pictures = game.demo_pictures() if demo else ()

        def set_up(play: Play) -> None:
            documents: tuple[Document, ...] = (Seat(id=GM, name=GM), chosen, Scene())
            for document in documents:
                play.add(document)
            game.set_up(play)
            if demo:
                game.demo(play, demo)

        def job(records: Records) -> Links:
            if earlier := records.shelf().made_by(request):
                return links_to(records, earlier)
            campaign = Campaign(new_id(), name, game.key, new_invite(), now(), 0)
            records.add_campaign(campaign, request)
            ledger = Ledger(records, campaign.id, GM)
            keep_all(ledger, pictures)
            perform(ledger, "create", set_up)
            return links_to(records, campaign.id)

        return self.database.write(job)

    def demo(self, game: Game, language: Language, request: str | None = None) -> Links:
        return self.create(translate(msg(f"{game.key}.demo.name"), language), game, demo=language, request=request)

    def session(self, table: str, seat: str = GM) -> Session:
        """For those who hold the data folder itself: a table and a seat by id or name, with no token."""
        found = self.table(table)
        with self.database.read() as records:
            ledger = Ledger(records, found.id, GM)
            is_deputy = deputy_in(seat) in ledger.state or matching(seat, ledger.snapshot.state.all(Deputy), _name)
            return self._seated(found.id, look_up(seat, Reference(Deputy.kind if is_deputy else "seat"), ledger))

    def _seated(self, table: str, seat: SeatId, *, borrowed: bool = False) -> Session:
        return Session(self.database, self._draw, table, rights_of(seat), borrowed, deputy_in(seat))

    def host_token(self, *, renew: bool = False) -> str:
        """That of a new host link."""
        return self.access.new_link(renew=renew)

    def gm_links(self, table: str, *, renew: bool = False, deputy: str | None = None) -> Links:
        """Another token for the GM, or for a second one by id or name. `renew` makes their earlier ones useless."""

        def job(records: Records) -> Links:
            ledger = Ledger(records, table, GM)
            gm = look_up(deputy, Reference(Deputy.kind), ledger) if deputy else GM
            if renew:
                records.revoke(table, gm)
                # The entry wakes the open screens, which then find their token gone.
                said = msg("table.signed_out", name=ledger.state[gm].title) if deputy else msg("table.gm_link_renewed")
                ledger.record("renew_gm_link", notes=[Note(said, Role.TITLE, audience=())], undoable=False)
            return links_to(records, table, gm)

        return self.database.write(job, table)

    def television_token(self, table: str) -> str:
        """It shows what is public, and does nothing. Every earlier one becomes useless."""
        token = new_code()

        def job(records: Records) -> None:
            note = Note(msg("table.television_link"), Role.TITLE, audience=())
            Ledger(records, table, GM).record("television_link", notes=[note], undoable=False)
            records.revoke(table, ONLOOKER)
            records.add_credential(Credential(hashed(token), table, ONLOOKER))

        self.database.write(job, table)
        return token

    def credential(self, token: str | None) -> Credential | None:
        with self.database.read() as records:
            return records.credential(hashed(token)) if token else None

    def is_host(self, token: str | None) -> bool:
        return self.access.admits(token)

    def authenticate(self, table: str, token: str | None, eyes: SeatId | None = None) -> Session:
        return self._session(table, self.credential(token), eyes)

    def submit(
        self,
        table: str,
        token: str | None,
        payload: Mapping[str, Any],
        key: str | None,
        admit: Callable[[SeatId], None],
    ) -> Future[int]:
        """Authenticate and act in one transaction, which no thread of the caller's waits for. `admit` may refuse."""

        def job(records: Records) -> int:
            session = self._session(table, records.credential(hashed(token or "")))
            admit(session.seat)
            return session.act_within(records, payload, key)

        return self.database.submit(job, table)

    def _session(self, table: str, credential: Credential | None, eyes: SeatId | None = None) -> Session:
        if credential is None or credential.campaign != table or credential.request:
            raise Unauthorized("table.error.bad_token")
        if not _may_look(credential.seat, eyes):
            raise Unauthorized("table.error.bad_token")
        return self._seated(table, eyes or credential.seat, borrowed=eyes is not None)

    @contextmanager
    def sights(self, table: str, passes: Sequence[Pass]) -> Iterator[tuple[int, list[Sight | None]]]:
        """The table's newest entry, and what each pass sees, from one reading. None for a revoked one."""
        with self.database.read() as records:
            seats = records.seats_by_hash(table)
            if not seats:
                yield 0, [None] * len(passes)
                return
            ledger = Ledger(records, table, GM)
            asked = [(seats.get(hashed(token)), eyes) for token, eyes in passes]
            allowed = {
                (holder, eyes): Sight(ledger.seen_from(eyes or holder), borrowed=eyes is not None)
                for holder, eyes in set(asked)
                if holder and _may_look(holder, eyes) and _is_seated(eyes or holder, ledger)
            }
            yield ledger.seq, [allowed.get((holder or "", eyes)) for holder, eyes in asked]

    def invited_to(self, invite: str) -> tuple[Campaign, list[tuple[SeatId, str]]]:
        """The table behind an invite, and its players' seats."""
        with self.database.read() as records:
            ledger = _invited(records, invite)
            return ledger.campaign, [(id, seat.name) for id, seat in seats_in(ledger.state).items() if id != GM]

    def join(self, invite: str, name: str, *, table: str | None = None, key: str = "", knocking: bool = False) -> str:
        """Take a new seat, and return its token. With the same long `key`, asking again gives the same one.

        When `knocking`, the seat is made and the token works once the GM admits it.
        """
        token = hashed(f"{invite} {key} {name}")[:40] if len(key) >= SHORTEST_JOIN_KEY else new_token()

        def job(records: Records) -> str:
            ledger = _invited(records, invite, table)
            if records.credential(hashed(token)):
                return token
            seat = Seat(id=new_id(), name=read(Naming, {"name": name}).name)
            if knocking:
                knock = knock_as_newcomer(ledger, seat.name)
                records.add_credential(Credential(hashed(token), ledger.campaign.id, knock.seat, knock.id))
            else:
                seat_player(ledger, seat)
                records.add_credential(Credential(hashed(token), ledger.campaign.id, seat.id))
            return token

        return self.database.write(job, table)

    def knock(self, invite: str, seat: SeatId) -> str:
        """Ask for an existing seat. The token works once the GM admits it."""

        def job(records: Records) -> str:
            ledger = _invited(records, invite)
            if seat == GM or seat not in seats_in(ledger.state):
                raise NotFound("table.error.no_seat", name=seat[:40])
            return issue(records, ledger.campaign.id, seat, knock_for_seat(ledger, seat).id)

        return self.database.write(job)

    def knock_code(self, token: str | None) -> str | None:
        """The code to show while a token waits for the GM."""
        credential = self.credential(token)
        if credential is None or credential.request is None:
            return None
        with self.database.read() as records:
            knock = Ledger(records, credential.campaign, GM).state.get(credential.request)
        return knock.code if isinstance(knock, Knock) else None


def _name(deputy: Deputy) -> str:
    return deputy.name


def _may_look(holder: SeatId, eyes: SeatId | None) -> bool:
    """No GM borrows another's eyes."""
    return may_look(rights_of(holder), eyes and rights_of(eyes))


def _is_seated(seat: SeatId, ledger: Ledger) -> bool:
    return seat == ONLOOKER or isinstance(ledger.state.get(seat), Seat | Deputy)


def _invited(records: Records, invite: str, table: str | None = None) -> Ledger:
    found = records.campaigns(invite=invite.strip().lower()) if invite.isascii() and invite.strip().isalnum() else []
    ledger = Ledger(records, found[0].id, GM) if found and table in (None, found[0].id) else None
    # Read again under the table's lock, in case it was being renewed.
    if ledger is None or ledger.campaign.invite != found[0].invite:
        raise Unauthorized("table.error.bad_invite")
    return ledger
