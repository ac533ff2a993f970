# herald::inspector, which herald_add_game links into a development build.

herald_component(inspector inspector)
