// Rings that spread from `center` and die away.
uniform float time;
uniform vec2 center;

vec4 effect(vec2 uv) {
    vec2 away = uv * area_size() - center;
    float reach = length(away);
    float wave = sin(reach / 12.0 - time * 5.0) * exp(-reach / 260.0);
    vec4 color = picture(uv + away / (reach + 20.0) * wave * 14.0 / area_size());
    return vec4(color.rgb * (1.0 + 0.15 * wave), color.a);
}
