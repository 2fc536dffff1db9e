"""Discord's way into the tables: one-time codes, bound channels, linked members, and the lease of the one bot."""

import hashlib
import secrets
import time
from dataclasses import dataclass

from tablee.engine.documents import GM, SeatId
from tablee.errors import BadInput, Conflict, NotFound, Unauthorized
from tablee.locales import Language
from tablee.names import fold
from tablee.store.discord import Binding, DiscordRecords, Member
from tablee.store.records import Records
from tablee.table.host import Host
from tablee.table.seats.permissions import controls, require_gm
from tablee.table.seats.view_as import grouped
from tablee.table.session import Session
from tablee.table.state.deputies import rights_of
from tablee.table.state.ledger import Ledger

__all__ = ["Binding", "Doorway", "Visitor"]

CODE_MINUTES = 15
LEASE_SECONDS = 30
_CODE_LENGTH = 12
# Without the letters and digits that are taken for each other.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def _now() -> int:
    return int(time.time())


def _hash(code: str) -> str:
    return hashlib.sha256(fold(code).replace(" ", "").encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Visitor:
    """A member of a Discord server, in one of its channels."""

    member: str
    name: str
    channel: str
    channel_name: str


@dataclass(frozen=True)
class Ties:
    """What a seat is told of Discord."""

    application: str
    """Empty while no bot is connected."""
    binding: Binding | None
    members: list[Member]


def _bound(links: DiscordRecords, visitor: Visitor) -> Binding:
    for binding in links.bindings(channel=visitor.channel):
        return binding
    raise NotFound("discord.error.unbound")


def _seat_of(links: DiscordRecords, table: str, visitor: Visitor) -> SeatId | None:
    return next((each.seat for each in links.members(table) if each.member == visitor.member), None)


def _is_seated(records: Records, table: str, seat: SeatId) -> bool:
    """A link outlives a seat that was taken after the backup now restored."""
    return seat in Ledger(records, table, GM).state


def _redeem(records: Records, code: str) -> Ledger:
    found = records.discord().code(_hash(code), _now())
    ledger = found and Ledger(records, *found)
    # Spent under the table's lock, so that it lets one member in.
    if not ledger or not records.discord().spend_code(_hash(code)):
        raise Unauthorized("discord.error.bad_code", minutes=CODE_MINUTES)
    return ledger


@dataclass(frozen=True)
class Doorway:
    host: Host

    def code(self, session: Session) -> str:
        """A one-time code for this seat. It replaces the last one."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))

        def job(records: Records) -> None:
            if not _is_seated(records, session.table, session.own_seat):
                raise Unauthorized("table.error.bad_token")
            records.discord().put_code(session.table, session.own_seat, _hash(code), _now() + 60 * CODE_MINUTES)

        self.host.database.write(job)
        return grouped(code)

    def ties(self, session: Session) -> Ties:
        with self.host.database.read() as records:
            links = records.discord()
            members = [each for each in links.members(session.table) if controls(session.seat, each.seat)]
            return Ties(links.application(_now()), next(iter(links.bindings(table=session.table)), None), members)

    def unlink(self, session: Session, member: str) -> None:
        """A player cuts their own links, and the GM anyone's."""
        if member not in (each.member for each in self.ties(session).members):
            raise NotFound("discord.error.no_link")
        self.host.database.write(lambda records: records.discord().unlink(session.table, member))

    def unbind(self, session: Session) -> None:
        require_gm(session.seat)
        if binding := self.ties(session).binding:
            self.host.database.write(lambda records: records.discord().unbind(binding.channel))

    def bind(self, visitor: Visitor, code: str, language: Language) -> None:
        """Make this the table's one channel, and this member its GM. What came before is not relayed."""

        def job(records: Records) -> None:
            ledger, links = _redeem(records, code), records.discord()
            table, invite = ledger.campaign.id, ledger.campaign.invite
            gm = ledger.deputy or GM
            if ledger.seat != GM:
                raise BadInput("discord.error.player_code")
            for other in links.bindings(channel=visitor.channel):
                if other.table == table:
                    links.amend(other, name=visitor.channel_name, language=language, invite=invite, trouble="")
                    break
                if rights_of(_seat_of(links, other.table, visitor) or "") != GM:
                    raise Conflict("discord.error.channel_taken")
            else:
                for other in (*links.bindings(channel=visitor.channel), *links.bindings(table=table)):
                    links.unbind(other.channel)
                where = (visitor.channel, visitor.channel_name, language)
                links.bind(Binding(*where, invite, secrets.token_hex(16), "", "", ledger.seq, table, ledger.seq), gm)
            links.link(table, Member(visitor.member, visitor.name, gm))

        self.host.database.write(job)

    def link(self, visitor: Visitor, code: str) -> None:
        """Give a member the seat whose code this is."""

        def job(records: Records) -> None:
            ledger = _redeem(records, code)
            if ledger.campaign.id != _bound(records.discord(), visitor).table:
                raise BadInput("discord.error.other_table")
            member = Member(visitor.member, visitor.name, ledger.deputy or ledger.seat)
            records.discord().link(ledger.campaign.id, member)

        self.host.database.write(job)

    def sit(self, visitor: Visitor, name: str) -> None:
        """Give a member a new seat, unless they have one."""
        with self.host.database.read() as records:
            binding = _bound(records.discord(), visitor)
            seat = _seat_of(records.discord(), binding.table, visitor)
            if seat and _is_seated(records, binding.table, seat):
                return
        if seat:
            self.host.database.write(lambda records: records.revoke(binding.table, seat))
        try:
            # With the same key, a member who comes back under the same name finds their seat again.
            token = self.host.join(binding.invite, name, table=binding.table, key=binding.secret + visitor.member)
        except Unauthorized:
            raise Unauthorized("discord.error.closed") from None
        except Conflict as conflict:
            if conflict.key == "table.error.name_taken":
                raise Conflict("discord.error.name_taken", name=name) from None
            raise
        member = Member(visitor.member, visitor.name, self.host.authenticate(binding.table, token).seat)
        self.host.database.write(lambda records: records.discord().link(binding.table, member))

    def session(self, visitor: Visitor) -> Session:
        with self.host.database.read() as records:
            binding = _bound(records.discord(), visitor)
            seat = _seat_of(records.discord(), binding.table, visitor)
            if seat is None or not _is_seated(records, binding.table, seat):
                raise Unauthorized("discord.error.no_seat")
        return self.host.session(binding.table, seat)

    def lease(self, holder: str, application: str = "", *, seconds: int = LEASE_SECONDS) -> bool:
        """Whether this process may run the bot for that long. Zero gives the lease up."""
        return self.host.database.write(
            lambda records: records.discord().lease(holder, application, _now(), _now() + seconds)
        )
