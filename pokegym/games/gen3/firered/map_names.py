"""The names of the maps. The ROM names only regions, such as one for a town with all its houses."""

BEDROOM = 0x0401
OAKS_LAB = 0x0403

# One entry for each group of maps, with the names in the order of their numbers.
_GROUPS = (
    "Battle Colosseum 2P, Trade Center, Record Corner, Battle Colosseum 4P, Union Room",
    "Viridian Forest, Mt. Moon 1F, Mt. Moon B1F, Mt. Moon B2F, S.S. Anne Exterior, "
    "S.S. Anne 1F Corridor, S.S. Anne 2F Corridor, S.S. Anne 3F Corridor, "
    "S.S. Anne B1F Corridor, S.S. Anne Deck, S.S. Anne Kitchen, S.S. Anne Captain's Office, "
    "S.S. Anne 1F Room 1, S.S. Anne 1F Room 2, S.S. Anne 1F Room 3, S.S. Anne 1F Room 4, "
    "S.S. Anne 1F Room 5, S.S. Anne 1F Room 7, S.S. Anne 2F Room 1, S.S. Anne 2F Room 2, "
    "S.S. Anne 2F Room 3, S.S. Anne 2F Room 4, S.S. Anne 2F Room 5, S.S. Anne 2F Room 6, "
    "S.S. Anne B1F Room 1, S.S. Anne B1F Room 2, S.S. Anne B1F Room 3, S.S. Anne B1F Room 4, "
    "S.S. Anne B1F Room 5, S.S. Anne 1F Room 6, Underground Path North Entrance, "
    "Underground Path North South Tunnel, Underground Path South Entrance, "
    "Underground Path West Entrance, Underground Path East West Tunnel, "
    "Underground Path East Entrance, Diglett's Cave North Entrance, Diglett's Cave B1F, "
    "Diglett's Cave South Entrance, Victory Road 1F, Victory Road 2F, Victory Road 3F, "
    "Rocket Hideout B1F, Rocket Hideout B2F, Rocket Hideout B3F, Rocket Hideout B4F, "
    "Rocket Hideout Elevator, Silph Co. 1F, Silph Co. 2F, Silph Co. 3F, Silph Co. 4F, "
    "Silph Co. 5F, Silph Co. 6F, Silph Co. 7F, Silph Co. 8F, Silph Co. 9F, Silph Co. 10F, "
    "Silph Co. 11F, Silph Co. Elevator, Pokémon Mansion 1F, Pokémon Mansion 2F, "
    "Pokémon Mansion 3F, Pokémon Mansion B1F, Safari Zone Center, Safari Zone East, "
    "Safari Zone North, Safari Zone West, Safari Zone Center Rest House, "
    "Safari Zone East Rest House, Safari Zone North Rest House, Safari Zone West Rest House, "
    "Safari Zone Secret House, Cerulean Cave 1F, Cerulean Cave 2F, Cerulean Cave B1F, "
    "Lorelei's Room, Bruno's Room, Agatha's Room, Lance's Room, Champion's Room, Hall of Fame, "
    "Rock Tunnel 1F, Rock Tunnel B1F, Seafoam Islands 1F, Seafoam Islands B1F, "
    "Seafoam Islands B2F, Seafoam Islands B3F, Seafoam Islands B4F, Pokémon Tower 1F, "
    "Pokémon Tower 2F, Pokémon Tower 3F, Pokémon Tower 4F, Pokémon Tower 5F, Pokémon Tower 6F, "
    "Pokémon Tower 7F, Power Plant, Mt. Ember Ruby Path B4F, Mt. Ember Exterior, "
    "Mt. Ember Summit Path 1F, Mt. Ember Summit Path 2F, Mt. Ember Summit Path 3F, "
    "Mt. Ember Summit, Mt. Ember Ruby Path B5F, Mt. Ember Ruby Path 1F, Mt. Ember Ruby Path B1F, "
    "Mt. Ember Ruby Path B2F, Mt. Ember Ruby Path B3F, Mt. Ember Ruby Path B1F Stairs, "
    "Mt. Ember Ruby Path B2F Stairs, Berry Forest, Icefall Cave Entrance, Icefall Cave 1F, "
    "Icefall Cave B1F, Icefall Cave Back, Rocket Warehouse, Dotted Hole 1F, Dotted Hole B1F, "
    "Dotted Hole B2F, Dotted Hole B3F, Dotted Hole B4F, Dotted Hole Sapphire Room, Pattern Bush, "
    "Altering Cave",
    "Navel Rock Exterior, Trainer Tower 1F, Trainer Tower 2F, Trainer Tower 3F, "
    "Trainer Tower 4F, Trainer Tower 5F, Trainer Tower 6F, Trainer Tower 7F, Trainer Tower 8F, "
    "Trainer Tower Roof, Trainer Tower Lobby, Trainer Tower Elevator, Lost Cave Entrance, "
    "Lost Cave Room 1, Lost Cave Room 2, Lost Cave Room 3, Lost Cave Room 4, Lost Cave Room 5, "
    "Lost Cave Room 6, Lost Cave Room 7, Lost Cave Room 8, Lost Cave Room 9, Lost Cave Room 10, "
    "Lost Cave Room 11, Lost Cave Room 12, Lost Cave Room 13, Lost Cave Room 14, "
    "Tanoby Ruins Monean Chamber, Tanoby Ruins Liptoo Chamber, Tanoby Ruins Weepth Chamber, "
    "Tanoby Ruins Dilford Chamber, Tanoby Ruins Scufib Chamber, Tanoby Ruins Rixy Chamber, "
    "Tanoby Ruins Viapois Chamber, Dunsparce Tunnel, Sevault Canyon Tanoby Key, Navel Rock 1F, "
    "Navel Rock Summit, Navel Rock Base, Navel Rock Summit Path 2F, Navel Rock Summit Path 3F, "
    "Navel Rock Summit Path 4F, Navel Rock Summit Path 5F, Navel Rock Base Path B1F, "
    "Navel Rock Base Path B2F, Navel Rock Base Path B3F, Navel Rock Base Path B4F, "
    "Navel Rock Base Path B5F, Navel Rock Base Path B6F, Navel Rock Base Path B7F, "
    "Navel Rock Base Path B8F, Navel Rock Base Path B9F, Navel Rock Base Path B10F, "
    "Navel Rock Base Path B11F, Navel Rock B1F, Navel Rock Fork, Birth Island Exterior, "
    "Kindle Road Ember Spa, Birth Island Harbor, Navel Rock Harbor",
    "Pallet Town, Viridian City, Pewter City, Cerulean City, Lavender Town, Vermilion City, "
    "Celadon City, Fuchsia City, Cinnabar Island, Indigo Plateau, Saffron City, "
    "Saffron Outskirts, One Island, Two Island, Three Island, Four Island, Five Island, "
    "Seven Island, Six Island, Route 1, Route 2, Route 3, Route 4, Route 5, Route 6, Route 7, "
    "Route 8, Route 9, Route 10, Route 11, Route 12, Route 13, Route 14, Route 15, Route 16, "
    "Route 17, Route 18, Route 19, Route 20, Route 21 North, Route 21 South, Route 22, Route 23, "
    "Route 24, Route 25, Kindle Road, Treasure Beach, Cape Brink, Bond Bridge, "
    "Three Island Port, Sevii Isle 6, Sevii Isle 7, Sevii Isle 8, Sevii Isle 9, Resort Gorgeous, "
    "Water Labyrinth, Five Island Meadow, Memorial Pillar, Outcast Island, Green Path, "
    "Water Path, Ruin Valley, Trainer Tower Grounds, Sevault Canyon Entrance, Sevault Canyon, "
    "Tanoby Ruins",
    "Player's House 1F, Player's House 2F, Rival's House, Oak's Lab",
    "Viridian House, Viridian Gym, Viridian School, Viridian Mart, Viridian Pokémon Center, "
    "Viridian Pokémon Center 2F",
    "Pewter Museum 1F, Pewter Museum 2F, Pewter Gym, Pewter Mart, Pewter House 1, "
    "Pewter Pokémon Center, Pewter Pokémon Center 2F, Pewter House 2",
    "Cerulean House 1, Cerulean House 2, Cerulean House 3, Cerulean Pokémon Center, "
    "Cerulean Pokémon Center 2F, Cerulean Gym, Cerulean Bike Shop, Cerulean Mart, "
    "Cerulean House 4, Cerulean House 5",
    "Lavender Pokémon Center, Lavender Pokémon Center 2F, Lavender Volunteer Pokémon House, "
    "Lavender House 1, Lavender House 2, Lavender Mart",
    "Vermilion House 1, Vermilion Pokémon Center, Vermilion Pokémon Center 2F, "
    "Vermilion Pokémon Fan Club, Vermilion House 2, Vermilion Mart, Vermilion Gym, "
    "Vermilion House 3",
    "Celadon Dept. Store 1F, Celadon Dept. Store 2F, Celadon Dept. Store 3F, "
    "Celadon Dept. Store 4F, Celadon Dept. Store 5F, Celadon Dept. Store Roof, "
    "Celadon Dept. Store Elevator, Celadon Condominiums 1F, Celadon Condominiums 2F, "
    "Celadon Condominiums 3F, Celadon Condominiums Roof, Celadon Condominiums Roof Room, "
    "Celadon Pokémon Center, Celadon Pokémon Center 2F, Celadon Game Corner, "
    "Celadon Game Corner Prize Room, Celadon Gym, Celadon Restaurant, Celadon House 1, "
    "Celadon Hotel",
    "Safari Zone Entrance, Fuchsia Mart, Safari Zone Office, Fuchsia Gym, Fuchsia House 1, "
    "Fuchsia Pokémon Center, Fuchsia Pokémon Center 2F, Fuchsia Warden's House, Fuchsia House 2, "
    "Fuchsia House 3",
    "Cinnabar Gym, Cinnabar Pokémon Lab Entrance, Cinnabar Pokémon Lab Lounge, "
    "Cinnabar Pokémon Lab Research Room, Cinnabar Pokémon Lab Experiment Room, "
    "Cinnabar Pokémon Center, Cinnabar Pokémon Center 2F, Cinnabar Mart",
    "Indigo Plateau Pokémon Center, Indigo Plateau Pokémon Center 2F",
    "Saffron Copycat's House 1F, Saffron Copycat's House 2F, Saffron Dojo, Saffron Gym, "
    "Saffron House, Saffron Mart, Saffron Pokémon Center, Saffron Pokémon Center 2F, "
    "Saffron Mr. Psychic's House, Saffron Trainer Fan Club",
    "Viridian Forest South Gate, Route 2 House, Route 2 East Building, Viridian Forest North Gate",
    "Route 4 Pokémon Center, Route 4 Pokémon Center 2F",
    "Route 5 Pokémon Day Care, Route 5 South Gate",
    "Route 6 North Gate, Route 6 Unused House",
    "Route 7 East Gate",
    "Route 8 West Gate",
    "Route 10 Pokémon Center, Route 10 Pokémon Center 2F",
    "Route 11 East Gate 1F, Route 11 East Gate 2F",
    "Route 12 North Gate 1F, Route 12 North Gate 2F, Route 12 Fishing House",
    "Route 15 West Gate 1F, Route 15 West Gate 2F",
    "Route 16 House, Route 16 North Gate 1F, Route 16 North Gate 2F",
    "Route 18 East Gate 1F, Route 18 East Gate 2F",
    "Route 19 Unused House",
    "Route 22 North Gate",
    "Route 23 Unused House",
    "Sea Cottage",
    "Seven Island House Room 1, Seven Island House Room 2, Seven Island Mart, "
    "Seven Island Pokémon Center, Seven Island Pokémon Center 2F, Seven Island Unused House, "
    "Seven Island Harbor",
    "One Island Pokémon Center, One Island Pokémon Center 2F, One Island House 1, "
    "One Island House 2, One Island Harbor",
    "Two Island Game Corner, Two Island House, Two Island Pokémon Center, "
    "Two Island Pokémon Center 2F, Two Island Harbor",
    "Three Island House 1, Three Island Pokémon Center, Three Island Pokémon Center 2F, "
    "Three Island Mart, Three Island House 2, Three Island House 3, Three Island House 4, "
    "Three Island House 5",
    "Four Island Pokémon Day Care, Four Island Pokémon Center, Four Island Pokémon Center 2F, "
    "Four Island House 1, Four Island Lorelei's House, Four Island Harbor, Four Island House 2, "
    "Four Island Mart",
    "Five Island Pokémon Center, Five Island Pokémon Center 2F, Five Island Harbor, "
    "Five Island House 1, Five Island House 2",
    "Six Island Pokémon Center, Six Island Pokémon Center 2F, Six Island Harbor, "
    "Six Island House, Six Island Mart",
    "Three Island Harbor",
    "Resort Gorgeous House",
    "Cape Brink House",
    "Water Path House 1, Water Path House 2",
    "Sevault Canyon House",
)

MAP_NAMES = {
    group << 8 | number: name
    for group, names in enumerate(_GROUPS)
    for number, name in enumerate(names.split(", "))
}
MAP_IDS = {name: map_id for map_id, name in MAP_NAMES.items()}
