"""Beginning, loading, renaming and deleting playthroughs."""

from fastapi import APIRouter

from pokegym.server import schemas
from pokegym.server.web import bodies
from pokegym.server.web.replies import REPLACES, JsonRoute, ServiceDep

router = APIRouter(route_class=JsonRoute, prefix="/api/playthroughs", tags=["Playthroughs"])


@router.get("")
async def playthroughs(service: ServiceDep) -> schemas.PlaythroughList:
    """The playthroughs."""
    records = [service.describe(record) for record in service.store.all()]
    return {"playthroughs": records, "active": service.live.record.id}


@router.post("", dependencies=REPLACES)
async def begin(
    service: ServiceDep, body: bodies.NewPlaythrough | None = None
) -> schemas.PlaythroughInfo:
    """Begins a playthrough, and stops the agent."""
    given = body.model_dump() if body else {}
    return service.describe(await service.switch(lambda: service.playthroughs.begin(**given)))


@router.post("/{id}/load", dependencies=REPLACES)
async def load(service: ServiceDep, id: str) -> schemas.PlaythroughInfo:
    """Resumes a playthrough at its last step, and stops the agent."""
    return service.describe(await service.load(id))


@router.post("/{id}/rename")
async def rename(service: ServiceDep, id: str, body: bodies.NewName) -> schemas.PlaythroughInfo:
    """Gives a playthrough another name."""
    return service.describe(await service.rename(id, body.name))


@router.delete("/{id}")
async def delete(service: ServiceDep, id: str) -> schemas.Success:
    """Deletes a playthrough other than the active one, with its run."""
    await service.delete(id)
    return {"success": True}
