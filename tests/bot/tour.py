"""A script that gives every slash command, each with words that its answer must hold.

Names are left as `{fields}`, so that it can be played with plain ones and with hostile ones.
"""

import json

from tests.bot.helpers import FLEET

NAMES = {
    "campaign": "Neutral Zone",
    "blue": "Federation",
    "red": "Klingon",
    "green": "Kafers",
    "hood": "Hood",
    "ajax": "Ajax",
    "spare": "Spare",
    "raider": "Raider",
    "skiff": "Skiff",
    "avenger": "Avenger",
    "kafer": "Alpha",
    "globe": "Psalm",
    "lurker": "Nightjar",
    "design": "Lamplighter",
    "system": "gizmo",
    "event": "Gremlins",
    "culture": "Corsair",
    "rank": "Bosun",
    "captain": "Kirk",
    "enemy": "Kang",
    "recruit": "Chekov",
    "admiral": "Nogura",
    "battle": "First Contact",
    "rematch": "Second Thoughts",
    "border": "Third Degree",
    "rock": "Anvil",
    "haven": "Sol",
    "march": "Organia",
    "errand": "Lost Probe",
    "words": "Turn back",
}
MEMBERS = {name: name for name in ("umpire", "alice", "bob", "carol", "dave")}

STOPS = """
{umpire}: /help => /todo
{umpire}: /rule name:evade => throws no dice
{alice}: /cruiser limits ma:4 cq:3 => max speed 5
{alice}: /cruiser signature value:7 cq:0 astern:True => signature 11
{alice}: /cruiser shot damage:3 range:2 => At range 2
{alice}: /cruiser link radius:6 distance:4 cq:1 => CQ +1
{umpire}: /campaign create name:"{campaign}" => {campaign}
{umpire}: /umpire turn schedule day:friday time:18:00 timezone:UTC => Friday 18:00 UTC
{umpire}: /umpire load file:culture.json => {culture}
{umpire}: /umpire load file:events.json => deck of 2 cards
{umpire}: /umpire option name:table_dice value:on => table_dice
{umpire}: /umpire option name:table_dice => table_dice on
{umpire}: /umpire announce text:"{words}" => {words}
{alice}: /campaign join side:"{blue}" culture:"{culture}" => {alice} joins {blue}
{bob}: /campaign join side:"{red}" culture:navy => {bob} joins {red}
{carol}: /campaign join side:"{blue}" => {carol} asks to join {blue}
{alice}: /todo => {carol} asks to join {blue}
{alice}: click "Accept" => {carol} joins {blue}
{carol}: /campaign away days:3 => {carol} is away
{carol}: /campaign status => {carol} (away)
{umpire}: /umpire player replace user:"{carol}" by:"{dave}" reason:"{words}" => {dave} takes over from {carol}
{dave}: /campaign leave => {dave} leaves {blue}
{umpire}: /umpire player add user:"{carol}" side:"{blue}" => {carol} joins {blue}
{umpire}: /umpire player appoint user:"{dave}" => appoints {dave}
{alice}: /ship import file:fleet.json => unknown system {system}
{alice}: /ship design design:"{design}" => Hull 24/24
{alice}: /ship build design:Frigate => Mass 10, 0 free
{alice}: /ship commission design:"{design}" name:"{hood}" => {hood}
{alice}: /ship commission design:Destroyer name:Unnamed => Hull 7/7
{alice}: /ship rename ship:Unnamed name:"{ajax}" => {ajax}
{alice}: /ship give ship:"{ajax}" player:"{carol}" => {carol} now commands {ajax}
{carol}: /ship give ship:"{ajax}" player:"{alice}" => {alice} now commands {ajax}
{carol}: /campaign pings level:due quiet:22-7 timezone:London => Quiet hours are 22:00 to 07:00
{carol}: /campaign dispute reason:"{words}" => {words}
{umpire}: click "Close the dispute" => closes the dispute that {carol} raised
{alice}: /ship commission design:Destroyer name:"{spare}" => {spare}
{carol}: /ship scrap ship:"{spare}" => 92 points are refunded
{bob}: /ship commission design:"{design}" name:"{raider}" => {raider}
{bob}: /ship commission design:Destroyer name:"{skiff}" => {skiff}
{umpire}: /ship commission design:"Kafer Battleship" name:"{kafer}" side:"{green}" => CQ -3
{carol}: /ship order ship:all order:train => {hood} and {ajax} will train
{alice}: /todo => To do
{alice}: click "More" => {carol}
{umpire}: /umpire player remove user:"{carol}" => {carol} no longer plays {blue}
{alice}: /officer rename officer:"{hood}/captain" name:"{captain}" => {captain}
{bob}: /officer rename officer:"{raider}/captain" name:"{enemy}" => {enemy}
{alice}: /officer claim officer:"{captain}" => {captain}
{alice}: /officer say officer:"{captain}" text:"{words}" => {words}
{umpire}: /umpire officer create side:"{blue}" name:"{recruit}" field:tactical => {rank} {recruit}
{alice}: /officer assign officer:"{recruit}" ship:"{hood}" => {recruit} joins {hood}
{alice}: /officer train officer:"{ajax}/engineer" => trains ashore
{umpire}: /umpire officer create side:"{blue}" name:"{admiral}" rank:admiral => {admiral}
{alice}: /officer retire officer:"{admiral}" => {admiral} retires
{umpire}: /umpire officer demote officer:"{raider}/first-officer" reason:"{words}" => is demoted
{umpire}: /umpire officer award officer:"{recruit}" points:2 reason:"{words}" => 2 points
{umpire}: /umpire award ship:"{hood}" points:4 reason:"{words}" => 4 victory points
{alice}: /officer share ship:"{hood}" officer:"{recruit}" points:3 => 5 points
{umpire}: /umpire set target:"{captain}" field:points value:60 => 60 points, level 6
{alice}: /officer roster => {captain}
{alice}: /officer standing ship:"{hood}" reaction:save-system policy:never => never
{bob}: /officer standing ship:all reaction:all policy:never => {raider} and {skiff}
{umpire}: /umpire peek side:"{blue}" => Standing order `save-system`: never
{alice}: /battle challenge side:"{red}" kind:table => {blue} challenges {red}
{bob}: click "Decline" => {bob} declines
{umpire}: /umpire battle start name:"{battle}" kind:table => {battle} begins
{bob}: /hail message ship:"{raider}" target:"{hood}" text:"{words}" => {words}
{bob}: /hail message ship:"{raider}" target:"{hood}" text:"{words}" private:true => closed channel
{alice}: click "Read" => {words}
{alice}: /officer act ship:"{ajax}" action:evade target:"{raider}" => {raider} throws no dice
{bob}: /ship damage ship:"{hood}" points:2 by:"{raider}" => Avoid 2 damage from {raider}
{alice}: /todo => To do
{alice}: click "More" => You are in {battle}
{alice}: /battle status => Waiting for a decision from {alice}
{umpire}: /umpire battle resolve => armour 2/4
{bob}: click "Undo" => {bob} asks to undo
{alice}: click "Confirm undo" => Undone
{umpire}: /umpire event ship:"{hood}" card:"{event}" => keeps an event card
{alice}: /ship show ship:"{hood}" => Kept card **{event}**
{alice}: /threshold play ship:"{hood}" card:{event[0]} => {hood} plays {event}
{alice}: /ship system ship:"{raider}" system:Firecon1 state:knocked-out by:"{hood}" => loses Firecon1
{bob}: /ship system ship:"{raider}" system:Firecon1 state:repaired => is repaired
{alice}: /ship damage ship:"{raider}" points:10 by:"{hood}" dice:"6 1 1" => injured
{umpire}: /kafer roll ship:"{kafer}" stimulus:fired-on dice:1 => CQ -2
{alice}: /kafer status => {kafer}
{alice}: /battle status => {event}
{alice}: /ship alert ship:"{ajax}" status:yellow-two => {ajax} goes to Yellow Two alert
{alice}: /battle next => turn 2
{bob}: /threshold odds ship:"{raider}" => Threshold odds for {raider}
{alice}: /threshold deck paper:letter => Threshold cards for {battle}
{umpire}: /umpire option name:thresholds value:dice => dice
{bob}: /threshold draw ship:"{raider}" check:1 dice:"{ones}" => {raider} has already made
{bob}: click "Draw again" => No casualties aboard {raider}
{alice}: /ship damage ship:"{skiff}" points:7 by:"{ajax}" dice:"5 1 1" => escaped
{alice}: /hail surrender ship:"{hood}" target:"{raider}" dice:6 => has **surrendered** to {hood}
{umpire}: /battle withdraw side:"{green}" draw:true => draw
{umpire}: /umpire battle end winner:"{blue}" => prize of {blue}
{umpire}: /umpire officer free officer:"{enemy}" => {enemy} is freed
{alice}: /officer show officer:"{enemy}" => Injured aboard {raider}
{alice}: /roll dice:3d6+1 reason:"{words}" => {words}
{umpire}: /umpire turn extend hours:2 => end of week 1 moves to
{umpire}: /umpire turn pause => paused
{umpire}: /umpire turn resume => resumes
{umpire}: /umpire set target:"{red}" field:planets value:3 => 3
{umpire}: /umpire undo => takes back 1 entry
{umpire}: click "Confirm undo" => Undone
wait 2d => {campaign} Gazette: week 1
{umpire}: /umpire turn advance => {campaign} Gazette: week 2
{bob}: /ship commission design:Battleship name:"{avenger}" => {avenger}
{umpire}: /umpire battle start name:"{rematch}" ships:"{hood}, {ajax}, {avenger}" => {rematch} begins
{umpire}: click "Details" => Hull 24/24; at 22.0, 0.0
{umpire}: /umpire battle place ship:"{avenger}" x:-4.5 y:0 course:9 velocity:2 => {avenger} is placed at -4.5, 0.0
{umpire}: /umpire battle body x:0 y:15 diameter:3 name:"{rock}" => {rock}, 3 MU across
{alice}: /battle odds ship:"{ajax}" target:"{avenger}" => {ajax} firing on {avenger}
{alice}: /battle move ship:"{ajax}" order:S1-2 => course 4, velocity 4
{alice}: /battle fire ship:"{ajax}" target:"{avenger}" weapons:B1 => : S1-2; fire B1 at
{alice}: /battle map => {rock}: asteroid, 3 MU across, at 0.0, 15.0
{alice}: click "Orders" => {avenger}
{alice}: submit "{hood}: -1; halve {avenger}" => Waiting for {bob}
{alice}: /battle status => : -1; halve-attack
{bob}: /battle orders text:"{avenger}: fire at {hood}" ready:false => Not Ready
{bob}: /battle ready => {rematch}, turn 1
{bob}: click "Details" => of **{avenger}** fires on **{hood}**
{alice}: /campaign log => Every order given for turn 1
{alice}: /battle delegate => to the captains
{umpire}: /umpire battle end => {rematch} is over
{alice}: click "Battle report" => The whole of {rematch}
{alice}: /battle report battle:"{battle}" => The whole of {battle}
{alice}: /ship list => {raider}
{bob}: /officer roster => {enemy}
{alice}: /campaign standings => 1. **{blue}**: 4 victory points
{alice}: /campaign log => {rematch} is over
{alice}: click "Earlier" => Gazette: week 1
{alice}: /campaign log ship:"{skiff}" => destroyed
{alice}: /campaign log officer:"{recruit}" => {recruit} joins {hood}
{umpire}: /umpire audit => {alice} for {blue}
{alice}: /ship commission design:"Colonial Fighter" name:Wren => Wren
{umpire}: /umpire battle start name:Picket kind:table ships:"Wren, {kafer}" => Picket begins
{alice}: /cruiser chit => chit
{umpire}: /umpire battle end => Picket is over
{alice}: /fasa split weapon:plasma_disruptor damage:10 => 3 / 4 / 3
{umpire}: /umpire option name:crew_campaign value:on => crew_campaign
{alice}: /ship commission design:"Kinshaya Scout Globe" name:"{globe}" => Superstructure 16/16
{bob}: /ship commission design:"Romulan Lurker" name:"{lurker}" => Superstructure 18/18
{umpire}: /umpire battle start name:"{border}" ships:"{globe}, {lurker}" => {border} begins
{alice}: /fasa allocate ship:"{globe}" movement:6 shields:"2 4 2 0 0 0" => 14 of its 26 power
{alice}: /fasa arm ship:"{globe}" weapon:B1 => 20 of its 26 power
{bob}: /fasa allocate ship:"{lurker}" cloak:true => 12 of its 34 power
{alice}: /battle next => {lurker} cloaks
{bob}: click "Read" => **{lurker}**: move 0
{alice}: /fasa detect ship:"{globe}" target:"{lurker}" range:2 dice:1 => found
{alice}: /fasa fire ship:"{globe}" weapon:B1a target:"{lurker}" range:2 arc:f side:2 dice:"1 9" => 1 hit in 1 shot
{alice}: /fasa flip ship:"{globe}" side:5 ahead:true => will flip to shield 5
{bob}: /fasa pending => **3** on shield 2 of {lurker}
{bob}: /fasa repair ship:"{lurker}" system:sensors dice:1 => repaired
{bob}: /fasa lock ship:"{lurker}" target:"{globe}" question:shield-2 dice:1 => shield 2 has 4 points
{bob}: /fasa hit ship:"{globe}" damage:6 side:2 weapon:disruptor_missile => {lurker} (disruptor missile), 2 on shield 2
{bob}: /ship show ship:"{lurker}" => sensors on {globe}
{umpire}: /umpire battle end => {border} is over
{umpire}: /fasa award ship:"{globe}" points:15 reason:"{words}" => from 45% to 60%
{alice}: /fasa perk ship:"{globe}" perk:gunnery => {globe} chooses the perk gunnery
{umpire}: /umpire load file:missions.json => Planets now offer 38 away missions
{umpire}: /umpire map generate seed:1 => A new map for 3 sides, from seed 1
{umpire}: /umpire load file:map.json => {blue} at {haven}
{umpire}: /umpire map place ship:"{avenger}" system:"{march}" reason:"{words}" => The umpire moves {avenger}
{bob}: /fleet staff => Your staff have given this week's orders
{alice}: /fleet mission ship:"{hood}" officers:"{captain}" => {captain} to {haven}
{alice}: /fleet move ships:"{haven}" destination:"{march}" stance:surprise => will go from {haven} to {march}
{alice}: /fleet cancel ship:"{ajax}" => {ajax} has no orders now
{bob}: /fleet cancel ship:"{avenger}" => holds at {march}
{alice}: /fleet map => Enemy in sight
{umpire}: /umpire turn advance => {blue} and {red} have met at {march}
{alice}: click "Read" => Dispatch for {blue}
{alice}: /fleet build design:Destroyer name:"{spare}" => {spare} (Destroyer) is laid down at {haven}
{alice}: /treaty offer side:"{red}" kind:truce => a truce: no fighting
{bob}: click "Accept" => sign a truce
{alice}: /treaty give side:"{red}" supply:1 => 1 supply
{alice}: /treaty message side:"{red}" text:"{words}" => {words}
{bob}: /treaty list => {words}
{bob}: /treaty end side:"{blue}" => their truce ends
{alice}: /campaign chronicle => open it in a browser
{alice}: /campaign fame => No season has ended
{alice}: /campaign export => wardroom verify
{umpire}: /umpire export => taken a full export
{umpire}: /umpire close reason:"{words}" => reveals the dice secrets
{umpire}: click "Close the campaign" => {campaign} has ended
{alice}: /campaign fame => {campaign}
{umpire}: /campaign next name:"{campaign}" => The survivors of {campaign}
{umpire}: /umpire close => reveals the dice secrets
{umpire}: click "Close the campaign" => {campaign} has ended
{umpire}: /umpire import file:full-export.json => has brought {campaign} here
"""


def stops(names):
    lines = STOPS.format(**names, ones="1 " * 20).strip().split("\n")
    return [tuple(line.split(" => ")) for line in lines]


async def take_the_tour(say, folder, names):
    """Yields each line, the words expected of it, and what it sent."""
    ship = json.loads(FLEET.read_bytes())["ships"][0]
    ship |= {"name": names["design"], "class": names["words"], "weapons": [{"name": names["system"]}]}
    files = {
        "fleet.json": ship,
        "events.json": {"event": [{"name": names["event"], "text": names["words"], "cards": 2, "kept": True}]},
        "culture.json": {
            "name": names["culture"],
            "farewell": names["words"],
            "given": ["Anne", "Jack", "Mary", "Ned"],
            "family": ["Bonny", "Low", "Read", "Teach", "Vane"],
            "ranks": {"ensign": names["rank"]},
        },
        "missions.json": {
            "mission": [
                {"name": names["errand"], "brief": names["words"], "fields": ["science"], "difficulty": 9, "points": 2}
            ]
        },
        "map.json": {
            "system": [
                {"name": names["haven"], "x": 0, "y": 0, "value": 10, "yard": True, "home": names["blue"]},
                {"name": names["march"], "x": 1, "y": 0, "value": 1, "lanes": [names["haven"], "Far"]},
                {"name": "Far", "x": 2, "y": 1, "home": names["red"]},
            ]
        },
    }
    for name, document in files.items():
        (folder / name).write_text(json.dumps(document))
    for line, expected in stops(names):
        sent = await say(line)
        if line.endswith("/umpire export"):
            (folder / "full-export.json").write_bytes(sent[0].files[0][1])
        yield line, expected, sent
