"""Quest's people, animals and wares."""

from pixels import INK, Pixels, blend, sheet

# From the front, from behind and facing left. h is hair, s skin, c clothes and a their trim;
# a capital is the same in shadow.
HEADS = (
    """...hhhhhh... ..hhllhhhh.. .hhlhhhhhhH. .hhhhhhhhhH. .hhhshhshHH. .Hhsssssssh. .HsessssesH.
       .SsessssesS. ..rssssssr.. ...SSSSSS...""",
    """...hhhhhh... ..hhllhhhh.. .hhlhhhhhhH. .hhhhhhhhhH. .hhhhhhhhHH. .hhhhhhhhHH. .HhhhhhhHHH.
       .SHHhHHhHHS. ..HHHHHHHH.. ...SSSSSS...""",
    """...hhhhhh... ..hhllhhhh.. .hhlhhhhhhH. .hhhhhhhhhH. .hhshhhhhHH. ..sssshhhHH. ..sesssShHH.
       .ssesssSHHH. ..ssrsssHH.. ...SSSSS....""",
)
BODIES = (
    "..aaaaaa.. .caaaaaAC. .ccccaACC. .cccccACC. .bbbggbbb. .cccccCCC.",
    "..aaaaaa.. .caaaaaAC. .cbbbbbbC. .cbbggbbC. .bbbbbbbb. .cccccCCC.",
    "..aaaaaA.. ..aaaaAAb. ..ccccCbb. ..ccccCbb. ..bbbbbb.. ..cccCCC..",
)
BEARDS = ("..w....w.. ..wwwwww.. ..wwwwww.. ...wwww... ....ww....", "",
          "..w....... .wwww..... .wwww..... .www...... ..w.......")
HAT = "....tttt.... ..tttttttT.. ..tttttttT.. ..ttttttTT.. TttttttttTTT"


def darker(color: int) -> int:
    return blend(color, 0x3A2450, 0.3)


def person(hair: int, clothes: int, trim: int, skin: int = 0xF6C9A0, hat: int = 0,
           beard: bool = False) -> Pixels:
    """Four steps for each of down, up, left and right."""
    colors = {"h": hair, "c": clothes, "a": trim, "s": skin, "t": hat}
    colors |= {letter.upper(): darker(color) for letter, color in colors.items()}
    colors |= {"l": blend(hair, 0xFFFFFF, 0.3), "e": INK, "r": blend(skin, 0xF06070, 0.35),
               "b": 0x7A4B30, "g": 0xFFD877, "w": 0xEDEAF2}

    def pose(side: int, step: int) -> Pixels:
        swing, bob = (0, 1, 0, -1)[step], step % 2
        cell = Pixels(16, 24)
        for x, way in ((5, swing), (9, -swing)):
            if side == 2:
                cell.rect(7 + 2 * way, 19, 2, 3, 0x4A4468).rect(6 + 2 * way, 21, 3, 2, 0x5C3826)
            else:
                cell.rect(x, 19, 2, 3, 0x4A4468).rect(x, 21 - (way > 0) * 2, 2, 2, 0x5C3826)
        cell.sketch(BODIES[side], colors, 3, 13 + bob)
        hands = [(7 - 2 * swing, 0)] if side == 2 else [(3, swing), (12, -swing)]
        for x, way in hands:
            cell.rect(x, 15, 1 + (side == 2), 2 + way, colors["C"])
            cell.rect(x, 17 + way, 1 + (side == 2), 2, skin)
        cell.sketch(HEADS[side], colors, 2, 3 + bob)
        cell.sketch(BEARDS[side] if beard else "", colors, 3, 11 + bob)
        return cell.sketch(HAT if hat else "", colors, 2, 2 + bob).outlined()

    cells = [pose(side, step) for side in range(3) for step in range(4)]
    return sheet(cells + [cell.mirrored() for cell in cells[8:]], 4)


def critter(body: str, feet: tuple[str, str], colors: dict[str, int]) -> Pixels:
    """Two frames, facing right."""
    top = 15 - len(body.split()) - len(feet[0].split())
    return sheet([Pixels(16, 16).sketch(f"{body} {pair}", colors, 2, top).outlined()
                  for pair in feet], 2)


FIRE = {"o": 0xFF8A3D, "y": 0xFFD35C, "w": 0xFFFBE0, "e": 0x7A3320}
WISP = "..oyyyyo.. .oyywwyyo. .oywwwwyo. .oyewweyo. .oywwwwyo. ..oyyyyo.. ...oooo..."


def ware(text: str, colors: dict[str, int]) -> Pixels:
    rows = text.split()
    return Pixels(16, 16).sketch(text, colors, (16 - len(rows[0])) // 2,
                                 (17 - len(rows)) // 2).outlined()


def pictures() -> dict[str, Pixels]:
    glass = {"b": 0xA0683C, "g": 0xBFE6F0, "G": 0x7FB2CC}
    return {
        "people/hero": person(0xB5562E, 0x3F8FD0, 0xF2C14E),
        "people/maren": person(0xD8D4E4, 0x8E5AB0, 0xF4E6D0),
        "people/tobin": person(0x3C2C30, 0xF2EDE4, 0xD8504A, 0xC98F66, hat=0xFFFFFF),
        "people/orrin": person(0xC8C4D0, 0x5E8C4A, 0x8A6038, hat=0x6E5A8C, beard=True),
        "people/pip": person(0xF2CE62, 0xE0687C, 0xFFFFFF),
        "people/nessa": person(0x2E2838, 0x2F6F7C, 0xF2EDE4, 0x9C6A4A, hat=0xE8C060),
        "critters/hen": critter(
            "......rr... ......www.. .w....wewy. .ww..wwwr.. .wwwwwwww.. .wwWWWwww.. ..wwWWww... "
            "...WWWW....", ("....y.y....", "...y...y..."),
            {"w": 0xFFFFFF, "W": 0xCFCADC, "r": 0xE0483C, "y": 0xF2B030, "e": INK}),
        "critters/rabbit": critter(
            "......b.b.. ......b.p.. ......b.p.. .....bbbb.. ..bbbbbebp. wbbbbbbbb.. wbbBBbbw...",
            (".BBB..B....", "BB.....BB.."),
            {"b": 0xD2A878, "B": 0xA07850, "p": 0xF0A0A8, "w": 0xFFFFFF, "e": INK}),
        "critters/crab": critter(
            "r.r......r.r rrr.e..e.rrr .r..w..w..r. ..rrrrrrrr.. ..rrllrrrR.. ..RrrrrrRR..",
            (".R.R....R.R.", "..R.R..R.R.."),
            {"r": 0xE8603C, "R": 0xB03C30, "l": 0xFF9C70, "w": 0xFFFFFF, "e": INK}),
        "critters/wisp": sheet([
            Pixels(16, 16).sketch(f"{tip} {WISP}", FIRE, 3, 4)
            for tip in ("...o...... ...oo..o.. ..oyyo.... ..oyyyoo..",
                        "......o... ..o..oo... ....oyyo.. ..ooyyyo..")], 2),
        "wares/oil": ware(
            "...bbb... ...bbb... ...ggG... ...ggG... ..gggGG.. .gwyyyyG. gwyyyyyoG gwyyyyooG "
            "gyyyyoooG .GoooooG. ..GGGGG..", glass | {"y": 0xF2C14E, "o": 0xD08A2C, "w": 0xFFF6D0}),
        "wares/pie": ware(
            "...cccccc... .ccpcpcpccc. cclclclclclC cpcpcpcpcpcC CcclclclclCC .CCCCCCCCCC. "
            ".tttttttTTT. ..ttttttTT..",
            {"c": 0xE8B060, "C": 0xC08040, "l": 0xFFDC98, "p": 0x8C2C68, "t": 0xB8C0D0,
             "T": 0x8088A0}),
        "wares/key": ware(
            ".wyy......... wy.yy........ y...ywyyyyyyy yy.yoooooyoyo .ooo.....y.y. .........o.o.",
            {"y": 0xF2C14E, "o": 0xC08430, "w": 0xFFF6D0}),
        "wares/flame": ware(
            "..bbbbbb.. ..bbbbbb.. ..gggGGG.. .gnnnonnG. gnnnoonnnG gnnoyyonnG gnoywwyonG "
            "gnoewweonG gnoywwyonG gnnoyyonnG .GGGGGGGG.", glass | FIRE | {"n": 0x504070}),
        "wares/pearl": ware(
            "..ppppp.. .pPpPpPp. pPpwwlpPp pPwwwllPp .pwwllLp. SSllllLSS .SSLLLSS. ..SSSSS..",
            {"p": 0xF4A8BC, "P": 0xD87C9C, "w": 0xFFFFFF, "l": 0xE0E4F8, "L": 0xB0B4DC,
             "S": 0xB85C84}),
    }
